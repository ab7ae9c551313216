extends: ../base.yaml
define:
  probe: !empty(deck)  ### «!» YAML takes a value that begins with `!` for a tag ... write `not` in place of `!`
