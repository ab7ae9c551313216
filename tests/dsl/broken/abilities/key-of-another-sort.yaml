extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: coins, by: 1, do: skip}  ### conflicting-keys «skip» `do` does not go with `modify` ... leave it out
