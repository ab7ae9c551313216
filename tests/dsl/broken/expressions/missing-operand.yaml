extends: ../base.yaml
define:
  probe: total > 1 and or true  ### bad-expression «or» a name or a value is missing before `or`
