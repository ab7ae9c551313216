extends: ../base.yaml
phases:
  turn:
    - say: *Bang*  ### needs-quotes «*» YAML takes a value that begins with `*` for a reference to an `&anchor` ... put it in quotes: `"*Bang*"`
