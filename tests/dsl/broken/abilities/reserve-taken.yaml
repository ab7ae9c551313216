extends: ../base
zones:
  reserve: {per: player}
phases:
  turn:
    - destroy hand  ### name-taken «destroy hand» tokens wait in one shared zone called `reserve`, and here that name means something else ... rename the game's own `reserve`
