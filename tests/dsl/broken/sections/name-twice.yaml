extends: ../base.yaml
variables:
  deck: {}  ### «deck» `deck` is already the name of a zone ... rename one of the two
