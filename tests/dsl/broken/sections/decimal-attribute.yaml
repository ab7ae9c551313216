extends: ../base.yaml
cards:
  crab: {coins: 1.5}  ### wrong-shape «1.5» expected a whole number here, but found `1.5`
