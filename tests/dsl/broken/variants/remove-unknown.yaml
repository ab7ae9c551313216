extends: ../base.yaml
cards:
  crap: remove  ### «crap» there is no `crap` here to remove ... did you mean `crab`?
