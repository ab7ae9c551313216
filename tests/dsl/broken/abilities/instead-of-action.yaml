extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, instead: draw, do: skip}  ### unknown-name «draw» `draw` is an action, and only a phase can be replaced ... let it `run` a phase
