extends: ../base.yaml
phases:
  turn:
    - move top(deck) to piles  ### wrong-type «piles» expected a zone here, but this is a list of zones ... pick one of them, with `first(...)`, `top(...)` or `choose`
