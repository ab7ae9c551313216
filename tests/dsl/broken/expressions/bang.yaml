extends: ../base.yaml
define:
  probe: total > 1 and !empty(deck)  ### unknown-sign «!» `!` is not part of the language ... write `not`
