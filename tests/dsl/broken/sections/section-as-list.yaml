extends: ../base.yaml
variables:
  - round: {}  ### wrong-shape «- round: {}» expected the variables here, but found a list ... write one `name: ...` a line, without a leading dash
phases:
  turn: add 1 to round
