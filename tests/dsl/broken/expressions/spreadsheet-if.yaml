extends: ../base.yaml
define:
  probe: IF(total > 1, 2, 3)  ### unknown-function «IF» unknown function `IF` ... write `A if CONDITION else B`
