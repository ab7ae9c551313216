extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: colour, to: red}  ### not-modifiable «colour» only an attribute, or a definition without brackets, that gives a number or a flag can be modified
