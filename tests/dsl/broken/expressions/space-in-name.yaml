extends: ../base.yaml
define:
  probe: count(hand, dark blue)  ### bad-expression «blue» `blue` cannot follow `dark` ... a name has no spaces, as in `dark_blue`; a function has brackets, as in `dark(blue)`
