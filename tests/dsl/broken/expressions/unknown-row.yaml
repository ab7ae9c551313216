extends: ../base.yaml
define:
  probe: points.wroth  ### «wroth» the score pad `points` has no row `wroth` ... did you mean `worth`?
