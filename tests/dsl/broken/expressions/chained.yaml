extends: ../base.yaml
define:
  probe: 1 < total < 5  ### «<» comparisons cannot be chained ... join two with `and`, or write `n in 1..3`
