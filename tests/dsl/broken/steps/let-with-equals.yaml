extends: ../base.yaml
phases:
  turn:
    - let n = 3  ### unknown-sign «=» `let` does not use `=` ... write `let NAME be VALUE`
    - add n to total
