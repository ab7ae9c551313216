extends: ../base.yaml
phases:
  turn:
    - run trun  ### «trun» unknown phase `trun` ... did you mean `turn`?
