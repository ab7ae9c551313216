extends: ../base.yaml
options:
  target = 5  ### wrong-shape «target = 5» expected the options here, but found `target = 5` ... write one `name: ...` a line
