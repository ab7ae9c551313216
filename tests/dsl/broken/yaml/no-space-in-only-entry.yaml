extends: ../base.yaml
options:
  target:5  ### yaml-colon «:» the colon after `target` needs a space after it ... write `target: ...`
