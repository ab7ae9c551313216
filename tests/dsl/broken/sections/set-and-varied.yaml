extends: ../base.yaml
cards:
  shell: {colour: red, vary: {colour: all}}  ### «red» `colour` is both set and varied ... keep one of the two
