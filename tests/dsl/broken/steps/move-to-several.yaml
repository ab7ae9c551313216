extends: ../base.yaml
phases:
  turn:
    - move top(deck) to piles  ### wrong-type «piles» expected a zone here, but this is a list of zones ... say which, as in `ZONES[1]` or `GRID[2, 3]`, or let a player `choose` one
