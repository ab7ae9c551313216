extends: ../base.yaml
define:
  probe: total is not 3  ### unknown-sign «is not» `is not` is not part of the language ... write `!=`
