extends: ../base.yaml
cards: wrong-total.csv
### wrong-total.csv:4:2 warning row-taken-for-total «7» this row is taken for a total, but the rows above it hold 6 cards ... mend its count; or, if it is a card, move it above the others
