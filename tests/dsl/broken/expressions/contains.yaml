extends: ../base.yaml
define:
  probe: hand contains crab  ### bad-expression «contains» `contains` is not part of the language ... write `ITEM in LIST`
