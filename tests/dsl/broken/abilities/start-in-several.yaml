extends: ../base
cards:
  boat: {starts_in: piles}  ### bad-starting-zone «piles» cards cannot start in `piles`, since there are several ... write `piles[1]`
  crab: {starts_in: players.deck}  ### bad-starting-zone «players.deck» cards cannot start in `players.deck`, since it is shared ... write `deck`
