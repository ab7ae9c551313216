extends: ../base
phases:
  turn:
    - add 1 to top(hand).coins  ### not-a-variable «top(hand).coins» `add` changes a variable, and this is not one ... use `modify coins of top(hand) ...`, or a variable `per: card`
