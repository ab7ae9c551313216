extends: ../base.yaml
phases:
  turn:
    - run take  ### «take» unknown phase `take` ... write `offer: take`
