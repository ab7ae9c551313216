extends: ../base.yaml
define:
  probe: count(hand]  ### unmatched-bracket «]» this `]` closes a `(` ... write `)`
