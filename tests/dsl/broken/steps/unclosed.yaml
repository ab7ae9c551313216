extends: ../base.yaml
phases:
  turn:
    - move top(deck to hand  ### «(» this `(` is never closed ... add `)`
