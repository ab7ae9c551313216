extends: ../base.yaml
options:
  target: {2: 10, 40: 8}  ### bad-player-table «40» this table goes by number of players, from 1 to 24
