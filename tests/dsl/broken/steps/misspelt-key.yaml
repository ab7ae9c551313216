extends: ../base.yaml
phases:
  turn:
    - choose: some
      from: hand
      cout: 2  ### unknown-key «cout» unknown key `cout` in a `choose` step ... did you mean `count`?
    - add count(some) to total
