extends: ../base.yaml
define:
  probe: count(hnad) > 0  ### «hnad» unknown name `hnad` ... did you mean `hand`?
