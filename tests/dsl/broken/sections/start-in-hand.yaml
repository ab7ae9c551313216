extends: ../base.yaml
cards:
  crab: {starts_in: hand}  ### bad-starting-zone «hand» cards cannot start in `hand`, since each player has one ... write `players.hand`
