extends: ../base.yaml
phases:
  turn:
    - chose: card  ### unknown-step «chose» unknown step `chose` ... did you mean `choose`?
      from: hand
    - move card to deck
