extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: rare, by: 1}  ### wrong-type «1» `rare` is true or false, so it can only be set ... use `to`
