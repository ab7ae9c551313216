extends: ../base.yaml
phases:
  turn:
    - for: card  ### «for: card» a `for` step needs `in` ... write `for: card in hand`
      do: skip
