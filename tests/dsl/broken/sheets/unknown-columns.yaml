extends: ../base.yaml
cards: unknown-columns.csv
### unknown-columns.csv:1:4 warning unused-column «art» the columns `art`, `flavour` are not used by the game ... to show `art` on the cards, head it `image`; to leave them out, write `cards: {from: unknown-columns.csv, other_columns: ignore}`
