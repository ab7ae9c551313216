extends: ../base.yaml
cards: column-twice.csv
### column-twice.csv:1:4 given-twice «Colour» two columns give `colour` ... keep one, or rename one
