extends: ../base.yaml
define:
  probe: hand where coins > 1  ### needs-card «coins» `coins` is an attribute of cards ... say whose: `it.coins`
