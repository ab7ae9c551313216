extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    shuffle hand  ### yaml-list «shuffle hand» this line stands in a list but has no `-` ... begin it with `- `
