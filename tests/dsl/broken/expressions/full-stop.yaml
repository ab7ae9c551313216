extends: ../base.yaml
define:
  probe: total + 1.  ### bad-expression «.» a line does not end with a full stop ... leave it out
