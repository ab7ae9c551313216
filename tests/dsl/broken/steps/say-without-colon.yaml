extends: ../base.yaml
phases:
  turn:
    - say hello  ### «say» `say` needs a colon after it ... write `say: ...`
