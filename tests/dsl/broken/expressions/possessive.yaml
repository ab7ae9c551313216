extends: ../base.yaml
define:
  probe: left(me)'s hand  ### «'s» there is no `'s` ... write a dot, as in `rival.hand`
