extends: ../base.yaml
define:
  probe: cuont(hand)  ### «cuont» unknown function `cuont` ... did you mean `count`?
