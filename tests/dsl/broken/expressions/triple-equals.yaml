extends: ../base.yaml
define:
  probe: total === 3  ### «===» `===` is not part of the language ... write `==`
