extends: ../base.yaml
phases:
  turn:
    - choose: card  ### warning unused-choice «card» `card` is picked but never used
      from: hand
