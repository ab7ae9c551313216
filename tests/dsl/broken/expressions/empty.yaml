extends: ../base.yaml
define:
  probe:   ### missing-value «» an expression is missing here
