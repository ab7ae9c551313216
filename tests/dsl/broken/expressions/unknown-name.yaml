extends: ../base.yaml
define:
  probe: count(hnad) > 0  ### unknown-name «hnad» unknown name `hnad` ... did you mean `hand`?
