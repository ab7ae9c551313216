extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, action: tkae}  ### unknown-name «tkae» unknown menu `tkae` ... did you mean `take`?
