extends: ../base.yaml
define:
  probe: [1, 2] == [2, 1]  ### needs-quotes «[» YAML takes a value that begins with `[` for a list ... put it in quotes: `"[1, 2] == [2, 1]"`
