extends: ../base.yaml
attributes:
  size: [small, large  ### «[» this `[` is never closed ... add the `]` that ends it
name: Quick
