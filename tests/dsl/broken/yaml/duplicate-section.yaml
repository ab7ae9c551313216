extends: ../base.yaml
define:
  one: 1
name: Twice
define:  ### given-twice «define» `define` is given twice ... keep one, or join the two
  two: one + 1
