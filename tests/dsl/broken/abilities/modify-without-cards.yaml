extends: ../base
phases:
  turn:
    - modify coins by 1  ### needs-card «coins» `coins` is an attribute of cards ... write `modify coins of CARDS ...`
