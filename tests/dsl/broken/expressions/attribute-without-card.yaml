extends: ../base.yaml
define:
  probe: hand where coins > 1  ### «coins» `coins` is an attribute of cards ... say whose: `it.coins`
