extends: ../base.yaml
cards:
  crab:
    copies: 2
   coins: 1  ### yaml-indentation «coins: 1» this line is not lined up with the lines above it ... items of one list, and keys of one section, start in the same column
