extends: ../base.yaml
phases:
  turn:
    - choose: some
      from: hand
      count: 0-2  ### dash-subtracts «0-2» a dash subtracts ... for a range, write `0..2`
    - move some to deck
