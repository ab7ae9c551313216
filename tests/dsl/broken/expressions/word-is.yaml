extends: ../base.yaml
define:
  probe: total is 3  ### unknown-sign «is» `is` is not part of the language ... write `==`
