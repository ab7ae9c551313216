extends: ../base.yaml
players: 4..2  ### backwards-range «4..2» this range runs backwards ... write `2..4`
