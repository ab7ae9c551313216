extends: ../base.yaml
phases:
  turn:
    - move top(deck to hand  ### unmatched-bracket «(» this `(` is never closed ... add `)`
