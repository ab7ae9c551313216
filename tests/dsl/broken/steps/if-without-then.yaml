extends: ../base.yaml
phases:
  turn:
    - if: total > 1  ### missing-key «if» an `if` step needs `then` ... `then`: The steps to run if it holds.
