extends: ../base.yaml
phases:
  turn:
    - say:hello  ### yaml-colon «:» the colon after `say` needs a space after it ... write `say: ...`
