extend: ../base.yaml  ### unknown-key «extend» unknown section `extend` ... did you mean `extends`?
name: Quick
options:
  target: 5
