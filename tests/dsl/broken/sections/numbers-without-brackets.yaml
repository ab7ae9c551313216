extends: ../base.yaml
attributes:
  ladder: numbers
cards:
  crab:
    ladder: 1, 3, 5  ### wrong-shape «1, 3, 5» expected a whole number here, but found `1, 3, 5` ... a list goes in square brackets: `[1, 3, 5]`
