extends: ../base.yaml
cards: unknown-columns.csv
### unknown-columns.csv:1:4 warning «art» the columns `art`, `flavour` are not used by the game ... to use a column, declare it under `attributes`
