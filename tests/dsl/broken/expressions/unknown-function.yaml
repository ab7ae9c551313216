extends: ../base.yaml
define:
  probe: cuont(hand)  ### unknown-function «cuont» unknown function `cuont` ... did you mean `count`?
