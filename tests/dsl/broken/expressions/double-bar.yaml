extends: ../base.yaml
define:
  probe: total > 1 || boats > 1  ### unknown-sign «||» `||` is not part of the language ... write `or`
