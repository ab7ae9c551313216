extends: ../base
phases:
  turn:
    - modify top(hand).coins by 1  ### bad-step «(» `(` does not fit in this `modify` step ... write `modify ATTRIBUTE of CARDS by NUMBER until PHASE ends` or `modify DEFINITION of PLAYERS by NUMBER until PHASE ends`
