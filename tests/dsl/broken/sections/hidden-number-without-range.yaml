extends: ../base.yaml
variables:
  total: {visible: owner}
### base.yaml:20:3 warning hidden-number-range «total» bots cannot guess at the hidden number `total`, and will take it for its first value ... say what it can be, as in `range: 0..10`
