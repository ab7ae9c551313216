extends: ../base.yaml
define:
  probe: me.totl  ### «totl» players have no `totl` ... did you mean `total`?
