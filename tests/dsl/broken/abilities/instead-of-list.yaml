extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, instead: [turn], do: skip}  ### wrong-shape «[turn]» expected the name of a phase here, but found a list
