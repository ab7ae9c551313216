extends: ../base.yaml
define:
  probe: * 2  ### needs-quotes «*» YAML takes a value that begins with `*` for a reference to an `&anchor` ... an expression needs something before it, as in `total > 3`
