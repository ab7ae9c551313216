extends: ../base.yaml
cards:
  boat: {colour: Red}  ### unknown-value «Red» unknown colour `Red` ... did you mean `red`?
