extends: ../base.yaml
zones:
  discard pile: {}  ### «discard pile» `discard pile` cannot be a name ... write `discard_pile`
phases:
  turn: shuffle discard_pile
