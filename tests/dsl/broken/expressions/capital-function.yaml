extends: ../base.yaml
define:
  probe: COUNT(hand)  ### unknown-function «COUNT» unknown function `COUNT` ... did you mean `count`?
