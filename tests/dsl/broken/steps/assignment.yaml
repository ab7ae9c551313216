extends: ../base.yaml
phases:
  turn:
    - total = 3  ### «=» a step does not use `=` ... write `set total to 3`
