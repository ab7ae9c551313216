extends: ../base.yaml
cards: date.csv
### date.csv:2:2 bad-cell «02/03/2025» `02/03/2025` looks like a date, and `copies` needs a whole number ... format the column as text, and type it again
