extends: ../base.yaml
define:
  probe: !empty(deck)  ### needs-quotes «!» YAML takes a value that begins with `!` for a tag ... write `not` in place of `!`
