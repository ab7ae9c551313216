extends: ../base.yaml
phases:
  turn:
    - set target to 3  ### not-a-variable «target» `set` changes a variable, and this is not one ... declare one under `variables`
