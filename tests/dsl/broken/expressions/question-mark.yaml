extends: ../base.yaml
define:
  probe: total > 1 ? 2  ### unknown-sign «?» there is no `?` ... write `A if CONDITION else B`
