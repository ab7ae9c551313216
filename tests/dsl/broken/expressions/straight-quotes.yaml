extends: ../base.yaml
define:
  probe: count(hand, 'crab')  ### «'» names are written without quotes ... write `crab`, not `"crab"`
