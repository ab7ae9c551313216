extends: ../base.yaml
cards: effect.csv
### effect.csv:2:3 unknown-name «dekc» unknown name `dekc` ... did you mean `deck`?
