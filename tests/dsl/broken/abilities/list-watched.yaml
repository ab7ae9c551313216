extends: ../base
variables:
  seen: {type: kinds}
cards:
  boat:
    abilities:
      sail: {in: hand, after: seen changes, do: skip}  ### wrong-type «seen» `seen` holds a list of kinds, whose changes cannot be watched ... watch a number or a flag beside it
