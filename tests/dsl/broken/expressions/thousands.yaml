extends: ../base.yaml
define:
  probe: total > 1,000  ### bad-number «1,000» a number has no commas in it ... write `1000`
