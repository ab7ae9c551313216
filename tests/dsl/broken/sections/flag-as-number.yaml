extends: ../base.yaml
cards:
  crab: {rare: 2}  ### wrong-shape «2» expected `true` or `false` here, but found `2`
