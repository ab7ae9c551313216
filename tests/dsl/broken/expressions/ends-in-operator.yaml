extends: ../base.yaml
define:
  probe: total +  ### bad-expression «+» something must follow `+`
