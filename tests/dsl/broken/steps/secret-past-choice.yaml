extends: ../base.yaml
phases:
  turn:
    - let crabs be count(hand, crab)  ### warning secret-given-away «crabs» `crabs` rests on hidden cards or values and lasts past a choice, so bots could peek ... work it out after the choice, or keep it in a hidden variable with a `range`
    - choose: card
      from: hand
    - move card to deck
    - add crabs to total
