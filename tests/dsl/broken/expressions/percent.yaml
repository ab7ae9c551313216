extends: ../base.yaml
define:
  probe: total % 2  ### unknown-sign «%» `%` is not part of the language ... write `mod`
