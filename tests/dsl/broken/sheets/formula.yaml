extends: ../base.yaml
cards: formula.csv
### formula.csv:2:3 «hnad» unknown name `hnad` ... did you mean `hand`?
