extends: ../base.yaml
phases:
  turn:
    - choose: card  ### warning «card» `card` is picked but never used
      from: hand
