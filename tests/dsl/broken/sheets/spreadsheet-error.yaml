extends: ../base.yaml
cards: spreadsheet-error.csv
### spreadsheet-error.csv:2:3 bad-cell «#NAME?» this cell holds the spreadsheet's error `#NAME?` ... mend its formula; a rule's formula is typed without `=`
