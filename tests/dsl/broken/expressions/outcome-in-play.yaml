extends: ../base.yaml
define:
  probe: count(winners)  ### «winners» `winners` can only be used in examples and metrics
