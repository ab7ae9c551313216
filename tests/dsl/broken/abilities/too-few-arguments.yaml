extends: ../base
phases:
  turn: run hurt(top(deck), 1)
  hurt(card, n): add n to total
cards:
  boat:
    abilities:
      sail: {in: hand, after: hurt(card) ends, do: skip}  ### bad-call «hurt(card) ends» `hurt` has 2 arguments ... write `hurt(card, n)`
      row: {in: hand, instead: turn(n), do: skip}  ### bad-call «turn(n)» `turn` has no arguments ... write `turn`
