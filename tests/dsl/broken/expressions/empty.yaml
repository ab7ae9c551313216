extends: ../base.yaml
define:
  probe:   ### «» an expression is missing here
