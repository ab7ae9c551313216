extends: ../base.yaml
define:
  probe: base + 1  ### not-available-here «base» `base` has no meaning here ... `base` is what a variant replaces, and nothing is replaced here
