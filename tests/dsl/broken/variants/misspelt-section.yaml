extends: ../base.yaml
varaibles:  ### unknown-key «varaibles» unknown section `varaibles` ... did you mean `variables`?
  round: {}
phases:
  turn: add 1 to round
