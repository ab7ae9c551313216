extends: ../base.yaml
define:
  probe: 1 to 3  ### bad-expression «to» `to` does not fit here ... a range is written `1..3`
