extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: total, by: 1}  ### not-modifiable «total» only an attribute, or a definition without brackets, that gives a number or a flag can be modified ... change a variable with `set` or `add`
