extends: ../base.yaml
phases:
  turn:
    - draw 2 cards  ### unknown-step «draw» `draw` does not begin a step ... write `move CARDS to ZONE`
