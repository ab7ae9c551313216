extends: ../base.yaml
define:
  probe: 99999999999  ### out-of-range «99999999999» this number is too large ... the limit is 2,147,483,647
