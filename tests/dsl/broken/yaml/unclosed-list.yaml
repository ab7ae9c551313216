extends: ../base.yaml
attributes:
  size: [small, large  ### unmatched-bracket «[» this `[` is never closed ... add the `]` that ends it
name: Quick
