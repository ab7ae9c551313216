extends: ../base.yaml
define:
  probe: top(deck).color  ### «color» cards have no attribute `color` ... did you mean `colour`?
