extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, instead: turn, do: run base as p1}  ### bad-step «p1» the replaced phase runs as whoever was acting in it
