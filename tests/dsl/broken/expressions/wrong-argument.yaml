extends: ../base.yaml
define:
  probe: sum(hand)  ### bad-call «hand» `sum` cannot be given a zone ... write `sum(NUMBERS)`
