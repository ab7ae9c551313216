extends: ../base.yaml
cards: empty-count.csv
### empty-count.csv:2:2 warning row-without-count «» this row has no count, so it is one card ... fill it in
