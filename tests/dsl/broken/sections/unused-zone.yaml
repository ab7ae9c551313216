extends: ../base.yaml
zones:
  box: {}  ### warning unused-zone «box» the zone `box` is never used
