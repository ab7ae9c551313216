extends: ../base.yaml
scoring:
  bonus: 3  ### wrong-shape «3» expected the rows of a score pad here, but found `3` ... put the rows under a pad's name, or move `bonus` to `define`
