extends: ../base.yaml
define:
  probe: =total + 1  ### «=» an expression does not begin with `=` ... leave it out
