extends: ../base.yaml
phases:
  turn:
    - set total = 3  ### unknown-sign «=» `set` does not use `=` ... write `set VARIABLE to VALUE`
