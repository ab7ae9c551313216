extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hnad, modify: coins, by: 1}  ### unknown-name «hnad» unknown zone `hnad` ... did you mean `hand`?
