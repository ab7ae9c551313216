extends: ../base.yaml
variables:
  deck: {}  ### name-taken «deck» `deck` is already the name of a zone ... rename one of the two
