extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    -shuffle hand  ### «-» a list's `-` needs a space after it ... write `- `
