extends: ../base.yaml
zones:
  hand: {visible: others}
phases:
  turn:
    - offer: take
    - choose: card
      from: hand  ### warning owner-shown-hand «hand» picking among these cards shows them to their owner, who is not meant to see them ... add `blind: true`, to pick by position
    - move card to deck
