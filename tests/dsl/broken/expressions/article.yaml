extends: ../base.yaml
define:
  probe: count(the deck)  ### bad-expression «the» `the` is not part of the language ... leave it out
