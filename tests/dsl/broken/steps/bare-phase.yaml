extends: ../base.yaml
phases:
  turn:
    - turn  ### unknown-step «turn» `turn` does not begin a step ... if it is a phase, write `run turn`
