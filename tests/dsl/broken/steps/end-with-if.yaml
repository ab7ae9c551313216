extends: ../base.yaml
phases:
  turn:
    - end turn if total > 1  ### bad-step «if» a step cannot end in `if` ... put the step under `if: CONDITION` and `then:`
