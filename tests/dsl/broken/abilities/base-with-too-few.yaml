extends: ../base
phases:
  turn: run hurt(top(deck), 1)
  hurt(card, n): add n to total
cards:
  boat:
    abilities:
      sail: {in: hand, instead: "hurt(card, n)", do: run base(card)}  ### bad-call «run base(card)» `hurt` takes 2 arguments ... write `run base(card, n)`
