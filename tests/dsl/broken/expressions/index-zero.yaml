extends: ../base.yaml
define:
  probe: piles[0]  ### out-of-range «0» places in a list count from 1 ... the first is `[1]`
