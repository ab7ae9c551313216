extends: ../base.yaml
define:
  probe: count(winners)  ### not-available-here «winners» `winners` can only be used in examples and metrics
