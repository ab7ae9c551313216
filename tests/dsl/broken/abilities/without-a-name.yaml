extends: ../base
cards:
  boat:
    abilities: {in: hand, after: turn starts, do: skip}  ### wrong-shape «in» each of the card's abilities needs a name ... put these keys under one: `NAME: {after: ...}`
