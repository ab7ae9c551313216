extends: ../base.yaml
define:
  one: two
  two: one  ### «one» `one` depends on itself
