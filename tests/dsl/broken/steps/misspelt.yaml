extends: ../base.yaml
phases:
  turn:
    - shufle deck  ### «shufle» `shufle` does not begin a step ... did you mean `shuffle`?
