extends: ../base.yaml
define:
  probe: me.totl  ### unknown-part «totl» players have no `totl` ... did you mean `total`?
