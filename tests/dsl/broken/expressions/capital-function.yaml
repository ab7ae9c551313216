extends: ../base.yaml
define:
  probe: COUNT(hand)  ### «COUNT» unknown function `COUNT` ... did you mean `count`?
