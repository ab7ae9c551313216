extends: ../base.yaml
define:
  probe: probe + 1  ### circular-definition «probe» `probe` depends on itself
