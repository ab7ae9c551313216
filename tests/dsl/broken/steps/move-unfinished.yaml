extends: ../base.yaml
phases:
  turn:
    - move top(deck)  ### «)» this `move` step is unfinished ... write `move CARDS to ZONE`
