extends: ../base.yaml
phases:
  turn:
    - run top(deck).efect  ### «efect» unknown `steps` attribute `efect` ... did you mean `effect`?
