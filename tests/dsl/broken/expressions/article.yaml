extends: ../base.yaml
define:
  probe: count(the deck)  ### «the» `the` is not part of the language ... leave it out
