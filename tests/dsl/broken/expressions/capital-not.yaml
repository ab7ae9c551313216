extends: ../base.yaml
define:
  probe: NOT empty(deck)  ### «NOT» `not` is written in small letters ... write `not`
