extends: ../base.yaml
define:
  probe: total +  ### «+» something must follow `+`
