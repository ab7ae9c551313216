extends: ../base.yaml
zones:
  discard pile: {}  ### bad-name «discard pile» `discard pile` cannot be a name ... write `discard_pile`
phases:
  turn: shuffle discard_pile
