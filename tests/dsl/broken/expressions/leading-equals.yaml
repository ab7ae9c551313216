extends: ../base.yaml
define:
  probe: =total + 1  ### unknown-sign «=» an expression does not begin with `=` ... leave it out
