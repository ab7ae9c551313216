extends: ../base.yaml
cards: no-kind.csv
### no-kind.csv:3:1 «» this row does not say what card it is ... give every row its card's kind, or delete the row
