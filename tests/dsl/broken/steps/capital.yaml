extends: ../base.yaml
phases:
  turn:
    - Shuffle deck  ### «Shuffle» a step's first word is in small letters ... write `shuffle`
