extends: ../base.yaml
define:
  probe: total in {1, 2}  ### «{» braces belong only in text, as in `say` ... group with `(...)`, and list with `[...]`
