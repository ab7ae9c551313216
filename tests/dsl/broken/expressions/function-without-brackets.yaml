extends: ../base.yaml
define:
  probe: count  ### «count» `count` needs brackets ... write `count(LIST)` or `count(CARDS, VALUE...)`
