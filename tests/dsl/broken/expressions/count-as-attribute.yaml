extends: ../base.yaml
define:
  probe: hand.count  ### «count» cards have no attribute `count` ... write `count(hand)`
