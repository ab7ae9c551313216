extends: ../base.yaml
phases:
  turn:
    - shuffle: deck  ### «shuffle» `shuffle` takes no colon ... write the step on one line: `shuffle ...`
