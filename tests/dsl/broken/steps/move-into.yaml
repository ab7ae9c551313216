extends: ../base.yaml
phases:
  turn:
    - move top(deck) into hand  ### bad-step «into» `into` does not fit in this `move` step ... write `move CARDS to ZONE`
