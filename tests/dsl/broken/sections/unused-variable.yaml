extends: ../base.yaml
variables:
  round: {}  ### warning «round» the variable `round` is never used
