extends: ../base.yaml
varaibles:  ### «varaibles» unknown section `varaibles` ... did you mean `variables`?
  round: {}
phases:
  turn: add 1 to round
