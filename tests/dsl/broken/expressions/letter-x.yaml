extends: ../base.yaml
define:
  probe: 2 x total  ### unknown-sign «x» `x` is not part of the language ... write `*`
