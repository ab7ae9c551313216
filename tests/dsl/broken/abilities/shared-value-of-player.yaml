extends: ../base
define:
  limit: 3
cards:
  boat:
    abilities:
      sail: {in: hand, modify: limit, of: me, by: 1}  ### conflicting-keys «me» `limit` is the same for everyone ... leave out `of`
