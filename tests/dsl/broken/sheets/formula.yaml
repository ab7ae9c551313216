extends: ../base.yaml
cards: formula.csv
### formula.csv:2:3 unknown-name «hnad» unknown name `hnad` ... did you mean `hand`?
