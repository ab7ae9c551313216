extends: ../base.yaml
define:
  probe: 2 x total  ### «x» `x` is not part of the language ... write `*`
