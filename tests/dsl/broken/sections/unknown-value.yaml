extends: ../base.yaml
cards:
  boat: {colour: Red}  ### «Red» unknown colour `Red` ... did you mean `red`?
