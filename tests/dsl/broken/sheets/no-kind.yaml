extends: ../base.yaml
cards: no-kind.csv
### no-kind.csv:3:1 warning row-without-name «» this row has no name, so it is a `card` that only its values tell apart ... fill in its name, or write `card`
