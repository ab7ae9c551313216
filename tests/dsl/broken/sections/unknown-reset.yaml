extends: ../base.yaml
variables:
  total: {reset: trun}  ### unknown-name «trun» unknown phase `trun` ... did you mean `turn`?
