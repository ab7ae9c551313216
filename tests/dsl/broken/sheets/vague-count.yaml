extends: ../base.yaml
cards: vague-count.csv
### vague-count.csv:1:2 warning «amount» the column `amount` is not used by the game ... if `amount` says how many there are of a card, head it `copies`
