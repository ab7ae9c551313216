extends: ../base.yaml
define:
  probe: hand.count()  ### bad-call «count» `count` does not follow a dot ... write `count(LIST)` or `count(CARDS, VALUE...)`
