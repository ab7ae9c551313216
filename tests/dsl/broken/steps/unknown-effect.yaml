extends: ../base.yaml
phases:
  turn:
    - run top(deck).efect  ### unknown-attribute «efect» unknown `steps` attribute `efect` ... did you mean `effect`?
