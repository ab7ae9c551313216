extends: ../base.yaml
options  ### yaml-colon «options» this line has no colon ... write `options:`
  target: 5
