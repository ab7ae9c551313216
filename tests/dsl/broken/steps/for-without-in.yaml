extends: ../base.yaml
phases:
  turn:
    - for: card  ### bad-step «for: card» a `for` step needs `in` ... write `for: card in hand`
      do: skip
