extends: ../base.yaml
cards: heading-or-card.csv
### heading-or-card.csv:2:1 unclear-row «Sea creatures» `Sea creatures` could be a card or a heading: it is alone in its row ... if it is a card, fill in its `copies`; begin a note or a heading with `#`
