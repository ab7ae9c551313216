extends: ../base.yaml
define:
  probe: count(Hand)  ### unknown-name «Hand» unknown name `Hand` ... did you mean `hand`?
