extends: ../base.yaml
cards:
  crab: {colour: red}  ### conflicting-keys «red» `colour` is both set and varied ... add `vary: remove`, and say how many `copies` there are
