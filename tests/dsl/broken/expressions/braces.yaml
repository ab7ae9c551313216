extends: ../base.yaml
define:
  probe: total in {1, 2}  ### unknown-sign «{» braces belong only in text, as in `say` ... group with `(...)`, and list with `[...]`
