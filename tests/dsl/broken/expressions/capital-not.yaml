extends: ../base.yaml
define:
  probe: NOT empty(deck)  ### bad-expression «NOT» `not` is written in small letters ... write `not`
