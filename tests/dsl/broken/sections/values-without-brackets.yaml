extends: ../base.yaml
attributes:
  size: small, large  ### wrong-shape «small, large» a list of values goes in square brackets ... write `[small, large]`
cards:
  crab: {size: small}
