extends: ../base.yaml
define:
  probe: total * 1.5  ### bad-number «1.5» `1.5` is not a whole number, and only those can be used ... multiply first and then `div`, as in `points * 3 div 2`
