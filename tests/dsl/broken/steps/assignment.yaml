extends: ../base.yaml
phases:
  turn:
    - total = 3  ### unknown-step «=» a step does not use `=` ... write `set total to 3`
