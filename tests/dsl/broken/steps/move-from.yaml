extends: ../base.yaml
phases:
  turn:
    - move 1 from deck to hand  ### bad-step «from» `move` needs no `from` ... say which cards, as in `move top(deck, 2) to hand`
