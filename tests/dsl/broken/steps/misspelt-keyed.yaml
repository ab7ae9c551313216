extends: ../base.yaml
phases:
  turn:
    - chose: card  ### «chose» unknown step `chose` ... did you mean `choose`?
      from: hand
    - move card to deck
