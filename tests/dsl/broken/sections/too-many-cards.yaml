extends: ../base.yaml
cards:
  crab: {copies: 4000}  ### over-limit «4000» this makes more cards than the limit of 5,000
