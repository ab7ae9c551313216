extends: ../base.yaml
cards: note.csv
### note.csv:4:1 warning row-taken-for-note «Last changed: May» this row is taken for a note ... if it is a card, fill in its `copies`; begin a note or a heading with `#`
