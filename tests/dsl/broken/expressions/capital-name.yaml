extends: ../base.yaml
define:
  probe: count(Hand)  ### «Hand» unknown name `Hand` ... did you mean `hand`?
