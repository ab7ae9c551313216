extends: ../base.yaml
phases:
  turn:
    - end turn
    - shuffle deck  ### warning «shuffle deck» this step never runs, since it follows `end turn`
