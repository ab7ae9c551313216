extends: ../base.yaml
phases:
  turn:
    - if: total > 1  ### «if» an `if` step needs `then` ... `then`: The steps to run if it holds.
