extends: ../base.yaml
phases:
  turn:
    - Shuffle deck  ### unknown-step «Shuffle» a step's first word is in small letters ... write `shuffle`
