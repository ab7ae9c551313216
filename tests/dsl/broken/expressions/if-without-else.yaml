extends: ../base.yaml
define:
  probe: 2 if total > 1  ### «if» this `if` has no `else` ... write `A if CONDITION else B`
