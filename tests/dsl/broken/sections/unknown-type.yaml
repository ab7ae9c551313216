extends: ../base.yaml
attributes:
  effect: step  ### unknown-value «step» unknown type `step` ... did you mean `steps`?
phases:
  turn: run top(deck).effect
