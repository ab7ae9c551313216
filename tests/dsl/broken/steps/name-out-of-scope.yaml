extends: ../base.yaml
phases:
  turn:
    - if: true
      then: let n be 1
    - add n to total  ### unknown-name «n» unknown name `n` ... a name from `let`, `choose` or `random` is known only to the later steps of the same list
