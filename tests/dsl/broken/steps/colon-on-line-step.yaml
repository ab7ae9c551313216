extends: ../base.yaml
phases:
  turn:
    - shuffle: deck  ### bad-step «shuffle» `shuffle` takes no colon ... write the step on one line: `shuffle ...`
