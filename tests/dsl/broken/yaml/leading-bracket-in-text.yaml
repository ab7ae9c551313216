extends: ../base.yaml
phases:
  turn:
    - say: [draw] one card  ### needs-quotes «[» YAML takes a value that begins with `[` for a list ... put it in quotes: `"[draw] one card"`
