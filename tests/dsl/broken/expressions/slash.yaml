extends: ../base.yaml
define:
  probe: total / 2  ### unknown-sign «/» there is no `/`, since all numbers are whole ... write `div`, which rounds down
