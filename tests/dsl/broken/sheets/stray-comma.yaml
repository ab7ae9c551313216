extends: ../base.yaml
cards: stray-comma.csv
### stray-comma.csv:2:3 unknown-value «dark» unknown colour `dark` ... the choices are `red`, `dark_blue`
### stray-comma.csv:2:4 extra-cells «blue» this row has more cells than there are headings ... give the column a heading; a cell that holds the separator goes in double quotes
