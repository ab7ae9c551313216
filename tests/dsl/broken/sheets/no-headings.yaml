extends: ../base.yaml
cards: no-headings.csv  ### «no-headings.csv» cannot read `no-headings.csv`: no column is headed `kind` or `name` ... above the cards, add a row of headings such as `kind, copies`
