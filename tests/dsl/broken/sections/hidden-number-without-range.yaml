extends: ../base.yaml
variables:
  total: {visible: owner}
phases:
  turn: [shuffle deck, add boats to total, offer: take]
### base.yaml:20:3 warning hidden-number-range «total» where bots must guess at the hidden number `total`, they take its first value ... say what it can be, as in `range: 0..10`
