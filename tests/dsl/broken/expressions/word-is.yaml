extends: ../base.yaml
define:
  probe: total is 3  ### «is» `is` is not part of the language ... write `==`
