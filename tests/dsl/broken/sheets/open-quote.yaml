extends: ../base.yaml
cards: open-quote.csv  ### unreadable-sheet «open-quote.csv» cannot read `open-quote.csv`: a quotation in row 2 does not end where its cell does ... close it; a quote mark inside a quoted cell is written twice, as `""`
