extends: ../base.yaml
phases:
  turn:
    - run take  ### unknown-name «take» unknown phase `take` ... write `offer: take`
