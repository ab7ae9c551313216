extends: ../base.yaml
zones:
  hand: &private {per: player}
  deck: *privat  ### bad-anchor «*privat» YAML takes `*privat` for a reference, but no `&privat` comes before it ... did you mean `private`?
