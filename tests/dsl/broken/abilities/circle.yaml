extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: coins, of: hand where it.coins > 1, by: 1}  ### circular-modifier «it.coins» a modifier of `coins` depends on `coins` ... `base` is the value before any modifier
