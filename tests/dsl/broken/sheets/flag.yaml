extends: ../base.yaml
cards: flag.csv
### flag.csv:2:3 bad-cell «maybe» `rare` is yes or no, and `maybe` is neither ... write `yes`, `x` or `TRUE`; or `no`, `FALSE` or nothing
