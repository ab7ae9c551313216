extends: ../base.yaml
define:
  probe: count(hand  ### unmatched-bracket «(» this `(` is never closed ... add `)`
