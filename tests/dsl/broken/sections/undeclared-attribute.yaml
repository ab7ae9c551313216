extends: ../base.yaml
cards:
  crab: {size: 3}  ### unknown-key «size» unknown key `size` in a kind of card ... declare it under `attributes` first
