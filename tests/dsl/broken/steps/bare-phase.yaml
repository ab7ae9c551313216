extends: ../base.yaml
phases:
  turn:
    - turn  ### unknown-step «turn» `turn` alone is not a step ... if it is a phase, write `run turn`
