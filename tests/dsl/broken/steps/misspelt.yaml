extends: ../base.yaml
phases:
  turn:
    - shufle deck  ### unknown-step «shufle» `shufle` does not begin a step ... did you mean `shuffle`?
