extends: ../base.yaml
cards: decimal.csv
### decimal.csv:2:2 bad-cell «2.5» `copies` needs a whole number, not `2.5`
