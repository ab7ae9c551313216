extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    -shuffle hand  ### yaml-list «-» a list's `-` needs a space after it ... write `- `
