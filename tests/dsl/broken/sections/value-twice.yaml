extends: ../base.yaml
attributes:
  size: [small, small]  ### given-twice «small» `small` is listed twice
