extends: ../base.yaml
cards:
  crap: remove  ### nothing-to-remove «crap» there is no `crap` here to remove ... did you mean `crab`?
