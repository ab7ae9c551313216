extends: ../base.yaml
cards: no-cards.csv
### no-cards.csv:1:1 no-cards «kind» there are no cards below these headings
