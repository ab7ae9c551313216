extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: coins, by: 1, when: this.rare}
      row: {in: hand, modify: rare, to: this.coins > 1}  ### circular-modifier «this.coins» a modifier of `coins` depends on `coins` ... `base` is the value before any modifier
