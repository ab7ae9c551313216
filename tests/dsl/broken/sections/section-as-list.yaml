extends: ../base.yaml
variables:
  - round: {}  ### «- round: {}» expected the variables here, but found a list ... write one `name: ...` a line, without a leading dash
phases:
  turn: add 1 to round
