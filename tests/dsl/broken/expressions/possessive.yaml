extends: ../base.yaml
define:
  probe: left(me)'s hand  ### unknown-sign «'s» there is no `'s` ... write a dot, as in `rival.hand`
