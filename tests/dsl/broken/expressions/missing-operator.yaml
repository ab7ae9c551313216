extends: ../base.yaml
define:
  probe: 2 count(hand)  ### bad-expression «count» `count` cannot follow `2` ... is a comma, or a sign such as `+`, missing?
