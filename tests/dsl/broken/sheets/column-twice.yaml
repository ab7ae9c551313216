extends: ../base.yaml
cards: column-twice.csv
### column-twice.csv:1:4 «Colour» two columns give `colour` ... keep one, or rename one
