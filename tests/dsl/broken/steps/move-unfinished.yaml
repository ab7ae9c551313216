extends: ../base.yaml
phases:
  turn:
    - move top(deck)  ### bad-step «)» this `move` step is unfinished ... write `move CARDS to ZONE`
