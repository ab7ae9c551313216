extends: ../base.yaml
phases:
  turn:
    - set hand to deck  ### «hand» `set` changes a variable, and this is not one ... use `move` for cards
