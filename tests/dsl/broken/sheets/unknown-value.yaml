extends: ../base.yaml
cards: unknown-value.csv
### unknown-value.csv:2:3 unknown-value «rde» unknown colour `rde` ... did you mean `red`?
