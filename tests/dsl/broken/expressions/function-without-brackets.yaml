extends: ../base.yaml
define:
  probe: count  ### bad-call «count» `count` needs brackets ... write `count(LIST)` or `count(CARDS, VALUE...)`
