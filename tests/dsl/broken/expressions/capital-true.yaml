extends: ../base.yaml
define:
  probe: total > 1 or True  ### «True» unknown name `True` ... did you mean `true`?
