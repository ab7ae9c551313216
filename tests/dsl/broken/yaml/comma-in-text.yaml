extends: ../base.yaml
cards:
  crab: {text: Draw two, keep one}  ### needs-quotes «,» inside `{...}`, YAML ends a value at this comma, and what follows has no `key:` ... put it in quotes: `"Draw two, keep one"`
