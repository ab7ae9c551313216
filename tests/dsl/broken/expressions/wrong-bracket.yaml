extends: ../base.yaml
define:
  probe: count(hand]  ### «]» this `]` closes a `(` ... write `)`
