extends: ../base.yaml
phases:
  turn:
    - choose card  ### yaml-colon «- choose card» this line has no colon ... write `choose:`
      from: hand
