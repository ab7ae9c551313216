extends: ../base.yaml
winner:
  most: [total, count(hand, crab)]  ### needs-quotes «,» inside `[...]` or `{...}`, YAML ends a value at this comma ... put it in quotes: `"count(hand, crab)"`
