extends: ../base.yaml
define:
  probe: 1, 2, 3  ### bad-expression «,» a comma does not fit here ... a list goes in square brackets: `[a, b]`
