extends: ../base.yaml
cards: vague-count.csv
### vague-count.csv:1:2 warning suspect-column «number» the column `number` is not used by the game, but may say how many there are of each card ... if it does, write `cards: {from: vague-count.csv, columns: {number: copies}}`; if not, write `cards: {from: vague-count.csv, columns: {number: ignore}}`
