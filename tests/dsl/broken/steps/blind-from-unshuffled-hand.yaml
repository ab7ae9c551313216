extends: ../base.yaml
phases:
  turn:
    - offer: take
    - choose: card
      from: left(me).hand  ### warning unshuffled-hand «left(me).hand» a hand keeps the order that its cards came in, so a person can follow a card to its place ... `shuffle` the hand first, as its owner would
      blind: true
    - move card to deck
