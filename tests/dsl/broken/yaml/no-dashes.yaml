extends: ../base.yaml
phases:
  turn:
    shuffle deck
    shuffle hand  ### bad-step «shuffle» a second step begins here ... give each step a line of its own that begins with `- `
