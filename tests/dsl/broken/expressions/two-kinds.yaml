extends: ../base.yaml
define:
  probe: count(hand, crab, boat)  ### never-true «boat» no card is both `crab` and `boat` ... for either, write `CARDS where it.kind in [crab, boat]`
