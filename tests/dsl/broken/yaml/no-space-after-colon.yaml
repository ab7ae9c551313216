extends: ../base.yaml
name:Quick  ### yaml-colon «:» the colon after `name` needs a space after it ... write `name: ...`
options:
  target: 5
