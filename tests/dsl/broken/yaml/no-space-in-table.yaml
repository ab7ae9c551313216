extends: ../base.yaml
options:
  target: {2:40, 3:35}  ### «:» the colon after `2` needs a space after it ... write `2: ...`  ### «:» the colon after `3` needs a space after it ... write `3: ...`
