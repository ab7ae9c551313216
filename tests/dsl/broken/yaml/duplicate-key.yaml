extends: ../base.yaml
options:
  target: 5
  target: 6  ### «target» `target` is given twice ... keep one, or join the two
