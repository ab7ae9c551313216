extends: ../base.yaml
define:
  probe: > 3  ### needs-quotes «>» YAML takes a value that begins with `>` for a block of lines ... an expression needs something before it, as in `total > 3`
