extends: ../base
variables:
  damage: {per: [card, player]}  ### conflicting-keys «[card, player]» a variable on a card is not also `per` anything else
