extends: ../base.yaml
define:
  probe: probe + 1  ### «probe» `probe` depends on itself
