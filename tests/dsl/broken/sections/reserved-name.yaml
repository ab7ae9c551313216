extends: ../base.yaml
variables:
  to: {}  ### name-taken «to» `to` is a word of the language ... choose another name
