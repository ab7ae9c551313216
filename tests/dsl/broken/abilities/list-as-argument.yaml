extends: ../base
phases:
  turn: run toss(cards(hand))
  toss(some): move some to deck
cards:
  boat:
    abilities:
      sail: {in: hand, after: toss(some) ends, do: move some to hand}  ### wrong-type «some» `some` is a list of cards, and a trigger can be handed only single values ... keep the list in a variable
