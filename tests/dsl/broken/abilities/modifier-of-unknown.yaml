extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: cions, by: 1}  ### unknown-name «cions» unknown name `cions` ... did you mean `coins`?
