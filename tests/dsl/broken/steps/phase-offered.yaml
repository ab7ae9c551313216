extends: ../base.yaml
phases:
  turn:
    - offer: turn  ### unknown-name «turn» unknown menu `turn` ... write `run turn`
