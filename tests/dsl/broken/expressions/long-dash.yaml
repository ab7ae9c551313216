extends: ../base.yaml
define:
  probe: total – 1  ### «–» this is a long dash ... write `-` to subtract, or `..` for a range
