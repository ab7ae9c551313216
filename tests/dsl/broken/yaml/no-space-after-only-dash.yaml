extends: ../base.yaml
phases:
  turn:
    -shuffle hand  ### unknown-step «-» a list's `-` needs a space after it ... write `- `
