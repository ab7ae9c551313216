extends: ../base.yaml
define:
  probe: hand.count  ### unknown-attribute «count» cards have no attribute `count` ... write `count(hand)`
