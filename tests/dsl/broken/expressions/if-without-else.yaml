extends: ../base.yaml
define:
  probe: 2 if total > 1  ### bad-expression «if» this `if` has no `else` ... write `A if CONDITION else B`
