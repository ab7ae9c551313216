extends: ../base.yaml
options:
  target: {2:40, 3:35}  ### yaml-colon «:» the colon after `2` needs a space after it ... write `2: ...`  ### yaml-colon «:» the colon after `3` needs a space after it ... write `3: ...`
