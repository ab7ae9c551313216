extends: ../base.yaml
phases:
  turn:
    - offer: turn  ### «turn» unknown menu `turn` ... write `run turn`
