extends: ../base.yaml
options:
  target: 5
name = Quick  ### yaml-colon «=» a key is followed by `:`, not `=` ... write `name: ...`
