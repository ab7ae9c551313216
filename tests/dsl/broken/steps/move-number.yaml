extends: ../base.yaml
phases:
  turn:
    - move 2 to hand  ### wrong-type «2» expected a card or several here, but this is a number ... say which cards, as in `top(ZONE, 2)`
