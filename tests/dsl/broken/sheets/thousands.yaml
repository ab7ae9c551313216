extends: ../base.yaml
cards: thousands.csv
### thousands.csv:2:2 bad-cell «1.000» `1.000` could be a number with decimals or with thousands ... write it in digits alone
