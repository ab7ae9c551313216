extends: ../base.yaml
define:
  probe: points.wroth  ### unknown-part «wroth» the score pad `points` has no row `wroth` ... did you mean `worth`?
