extends: ../base.yaml
phases:
  turn:
    - say: {me}  ### needs-quotes «{» YAML takes a value that begins with `{` for a set of keys ... put it in quotes: `"{me}"`
