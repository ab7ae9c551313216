extends: ../base.yaml
cards:
  shell: {colour: red, vary: {colour: all}}  ### conflicting-keys «red» `colour` is both set and varied ... keep one of the two
