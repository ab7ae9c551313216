extends: ../base.yaml
phases:
  turn:
    - run trun  ### unknown-name «trun» unknown phase `trun` ... did you mean `turn`?
