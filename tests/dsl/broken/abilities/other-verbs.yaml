extends: ../base
phases:
  turn:
    - summon crab in hand  ### unknown-step «summon» `summon` does not begin a step ... write `make KIND in ZONE` or `make NUMBER KIND in ZONE`
    - buff coins of hand by 1  ### unknown-step «buff» `buff` does not begin a step ... write `modify ATTRIBUTE of CARDS by NUMBER until PHASE ends` or `modify DEFINITION of PLAYERS by NUMBER until PHASE ends`
