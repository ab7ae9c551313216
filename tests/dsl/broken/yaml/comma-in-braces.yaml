extends: ../base.yaml
cards:
  crab: {worth: max(1, 2)}  ### needs-quotes «,» inside `[...]` or `{...}`, YAML ends a value at this comma ... put it in quotes: `"max(1, 2)"`
