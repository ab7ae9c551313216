extends: ../base.yaml
define:
  probe: total + 5€  ### bad-expression «€» `€` (euro sign) is not part of the language ... delete it
