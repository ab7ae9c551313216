extends: ../base
cards:
  boat:
    abilities:
      sail: {in: [hand, deck], modify: coins, by: 1}  ### conflicting-keys «[hand, deck]» some of these zones have an owner and some are shared, so `me` would be unclear ... make it two abilities
