extends: ../base.yaml
variables:
  total: {reset: trun}  ### «trun» unknown phase `trun` ... did you mean `turn`?
