extends: ../base.yaml
define:
  probe: total > 1 or True  ### unknown-name «True» unknown name `True` ... did you mean `true`?
