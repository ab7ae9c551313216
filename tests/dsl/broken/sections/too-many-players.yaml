extends: ../base.yaml
players: 2..99  ### out-of-range «2..99» a game is for 1 to 24 players
