extends: ../base.yaml
phases:
  turn:
    - if: total > 1
    - then: skip  ### unknown-step «then» `then` does not begin a step ... take away its dash, and line it up under the `if` that it belongs to
