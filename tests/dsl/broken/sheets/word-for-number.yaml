extends: ../base.yaml
cards: word-for-number.csv
### word-for-number.csv:2:2 bad-cell «two» `copies` needs a whole number, not `two`
