extends: ../base.yaml
cards: no-headings.csv  ### unreadable-sheet «no-headings.csv» cannot read `no-headings.csv`: it has no column headed `kind`, `name` or an attribute's name ... above the cards, add a row of headings such as `kind, copies`; or, if `crab` heads their names, write `cards: {from: no-headings.csv, columns: {crab: name}}`
