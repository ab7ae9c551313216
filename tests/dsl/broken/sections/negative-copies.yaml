extends: ../base.yaml
cards:
  crab: {copies: -1}  ### out-of-range «-1» this must be from 0 to 5,000
