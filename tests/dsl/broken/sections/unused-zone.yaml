extends: ../base.yaml
zones:
  box: {}  ### warning «box» the zone `box` is never used
