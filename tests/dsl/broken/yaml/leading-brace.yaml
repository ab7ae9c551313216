extends: ../base.yaml
phases:
  turn:
    - say: {me} passes  ### needs-quotes «{» YAML takes a value that begins with `{` for a set of keys ... put it in quotes: `"{me} passes"`
