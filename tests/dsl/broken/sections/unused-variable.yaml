extends: ../base.yaml
variables:
  round: {}  ### warning unused-variable «round» the variable `round` is never used
