extends: ../base.yaml
define:
  probe: total + * 2  ### bad-expression «*» something is missing between `+` and `*`
