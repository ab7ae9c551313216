extends: ../base.yaml
phases:
  turn:
    - choose card  ### «- choose card» this line has no colon ... write `choose:`
      from: hand
