extends: ../base.yaml
define:
  probe: total / 2  ### «/» there is no `/`, since all numbers are whole ... write `div`, which rounds down
