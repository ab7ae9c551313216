extends: ../base.yaml
options:
  target: 5
name = Quick  ### «=» a key is followed by `:`, not `=` ... write `name: ...`
