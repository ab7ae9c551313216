extends: ../base.yaml
options  ### «options» this line has no colon ... write `options:`
  target: 5
