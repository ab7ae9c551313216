extends: ../base.yaml
define:
  probe: top(deck).color  ### unknown-attribute «color» cards have no attribute `color` ... did you mean `colour`?
