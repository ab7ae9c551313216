extends: ../base.yaml
cards: misspelt-column.csv
### misspelt-column.csv:1:4 warning suspect-column «coinz» the column `coinz` is not used by the game, but may mean `coins` ... if it does, write `cards: {from: misspelt-column.csv, columns: {coinz: coins}}`; if not, write `cards: {from: misspelt-column.csv, columns: {coinz: ignore}}`
