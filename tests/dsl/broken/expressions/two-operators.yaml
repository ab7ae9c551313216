extends: ../base.yaml
define:
  probe: total + * 2  ### «*» something is missing between `+` and `*`
