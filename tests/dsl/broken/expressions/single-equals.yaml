extends: ../base.yaml
define:
  probe: total = 3  ### «=» `=` alone does not compare ... write `==`
