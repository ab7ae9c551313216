extends: ../base.yaml
zones:
  hand: {per: player  ### unmatched-bracket «{» this `{` is never closed ... add the `}` that ends it
  deck: {}
