extends: ../base.yaml
cards:
  crab: {copies: -1}  ### «-1» this must be from 0 to 5,000
