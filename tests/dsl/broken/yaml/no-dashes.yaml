extends: ../base.yaml
phases:
  turn:
    shuffle deck
    shuffle hand  ### «shuffle» a second step begins here ... give each step a line of its own that begins with `- `
