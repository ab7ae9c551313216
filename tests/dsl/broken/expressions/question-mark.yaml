extends: ../base.yaml
define:
  probe: total > 1 ? 2  ### «?» there is no `?` ... write `A if CONDITION else B`
