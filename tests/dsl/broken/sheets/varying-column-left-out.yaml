extends: ../base.yaml
cards: varying-column-left-out.csv
### varying-column-left-out.csv:2:1 warning missing-column «crab» the sheet has no column for `colour`, in which the base's copies of a card differ ... add the column, or these cards go without
