extends: ../base.yaml
phases:
  turn:
    -shuffle hand  ### «-» a list's `-` needs a space after it ... write `- `
