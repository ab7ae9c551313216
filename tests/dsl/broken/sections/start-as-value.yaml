extends: ../base.yaml
variables:
  round: 1  ### wrong-shape «1» expected the keys of a variable here, but found `1` ... write `{start: 1}`
phases:
  turn: add 1 to round
