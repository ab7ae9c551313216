extends: ../base.yaml
phases:
  turn:
    - say: "Go" is the word  ### needs-quotes «"» YAML takes a value that begins with `"` for a quotation that covers all of it ... put it in quotes: `'"Go" is the word'`
