extends: ../base.yaml
define:
  probe: len(hand)  ### «len» unknown function `len` ... write `count(LIST)` or `count(CARDS, VALUE...)`
