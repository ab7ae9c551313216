extends: ../base.yaml
options:
  target: {3: 10, 4: 8}  ### bad-player-table «{3: 10, 4: 8}» this table has no value for 2 players
