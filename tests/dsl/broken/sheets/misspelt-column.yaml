extends: ../base.yaml
cards: misspelt-column.csv
### misspelt-column.csv:1:4 warning «coinz» the column `coinz` is not used by the game ... for `coinz`, did you mean `coins`?
