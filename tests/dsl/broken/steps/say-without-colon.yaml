extends: ../base.yaml
phases:
  turn:
    - say hello  ### unknown-step «say» `say` needs a colon after it ... write `say: ...`
