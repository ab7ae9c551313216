extends: ../base.yaml
define:
  probe: total – 1  ### unknown-sign «–» this is a long dash ... write `-` to subtract, or `..` for a range
