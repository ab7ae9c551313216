extends: ../base.yaml
define:
  probe: sum(hand)  ### «hand» `sum` cannot be given a zone ... write `sum(NUMBERS)`
