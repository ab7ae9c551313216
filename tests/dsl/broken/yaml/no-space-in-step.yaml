extends: ../base.yaml
phases:
  turn:
    - say:hello  ### «:» the colon after `say` needs a space after it ... write `say: ...`
