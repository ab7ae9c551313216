extends: ../base.yaml
attributes:
  size: [small, small]  ### «small» `small` is listed twice
