extends: ../base.yaml
phases:
  turn:
    - each: rival in others  ### bad-step «rival in others» `each` gives no name to the player ... leave out `rival in` and write `me` for the player, or use `for`
      do: add 1 to rival.total
