extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, instead: game, do: skip}  ### bad-step «game» `game` cannot be replaced
