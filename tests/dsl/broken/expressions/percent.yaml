extends: ../base.yaml
define:
  probe: total % 2  ### «%» `%` is not part of the language ... write `mod`
