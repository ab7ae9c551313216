extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, after: turn starts, modify: coins, do: skip}  ### conflicting-keys «coins» `modify` does not go with `after` ... make it two, each under a name of its own
