extends: ../base.yaml
define:
  one: two
  two: one  ### circular-definition «one» `one` depends on itself
