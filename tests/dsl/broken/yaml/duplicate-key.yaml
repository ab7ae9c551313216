extends: ../base.yaml
options:
  target: 5
  target: 6  ### given-twice «target» `target` is given twice ... keep one, or join the two
