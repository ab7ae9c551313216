extends: ../base.yaml
define:
  probe: total = 3  ### unknown-sign «=» `=` alone does not compare ... write `==`
