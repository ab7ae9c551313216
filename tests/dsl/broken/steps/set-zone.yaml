extends: ../base.yaml
phases:
  turn:
    - set hand to deck  ### not-a-variable «hand» `set` changes a variable, and this is not one ... use `move` for cards
