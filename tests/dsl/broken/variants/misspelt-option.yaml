extends: ../base.yaml
options:
  taget: 5  ### unknown-option «taget» the base game has no option `taget`, and nothing reads it ... did you mean `target`?
