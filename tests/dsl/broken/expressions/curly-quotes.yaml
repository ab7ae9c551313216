extends: ../base.yaml
define:
  probe: count(hand, “crab”)  ### unknown-sign «“» names are written without quotes ... write `crab`, not `"crab"`
