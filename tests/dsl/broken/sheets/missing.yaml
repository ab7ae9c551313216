extends: ../base.yaml
cards: decimals.csv  ### unreadable-file «decimals.csv» cannot read `decimals.csv`: there is no such file ... did you mean `decimal.csv`?
