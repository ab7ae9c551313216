extends: ../base.yaml
define:
  probe: count(hand  ### «(» this `(` is never closed ... add `)`
