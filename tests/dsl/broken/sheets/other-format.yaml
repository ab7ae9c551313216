extends: ../base.yaml
cards: deck.ods  ### «deck.ods» `cards` takes kinds of card, or a .csv or .xlsx file, and `deck.ods` is neither ... save a spreadsheet as .xlsx or .csv, and give its whole name
