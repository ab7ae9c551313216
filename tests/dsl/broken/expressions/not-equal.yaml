extends: ../base.yaml
define:
  probe: total <> 3  ### unknown-sign «<>» `<>` is not part of the language ... write `!=`
