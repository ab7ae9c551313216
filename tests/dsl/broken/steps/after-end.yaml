extends: ../base.yaml
phases:
  turn:
    - end turn
    - shuffle deck  ### warning unreachable-step «shuffle deck» this step never runs, since it follows `end turn`
