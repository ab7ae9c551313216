extends: ../base.yaml
zones:
  hand: {per: player  ### «{» this `{` is never closed ... add the `}` that ends it
  deck: {}
