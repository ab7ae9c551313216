extends: ../base.yaml
define:
  probe: len(hand)  ### unknown-function «len» unknown function `len` ... write `count(LIST)` or `count(CARDS, VALUE...)`
