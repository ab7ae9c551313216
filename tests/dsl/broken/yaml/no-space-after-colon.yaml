extends: ../base.yaml
name:Quick  ### «:» the colon after `name` needs a space after it ... write `name: ...`
options:
  target: 5
