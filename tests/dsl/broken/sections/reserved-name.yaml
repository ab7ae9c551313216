extends: ../base.yaml
variables:
  to: {}  ### «to» `to` is a word of the language ... choose another name
