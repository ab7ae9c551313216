extends: ../base
phases:
  turn:
    - {random: some, from: deck, count: 1..2}  ### wrong-type «1..2» chance needs one number here, not a range
    - move some to hand
