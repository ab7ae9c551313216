extends: ../base.yaml
define:
  probe: 1 < total < 5  ### bad-expression «<» comparisons cannot be chained ... join two with `and`, or write `n in 1..3`
