extends: ../base.yaml
cards: deck.xls  ### wrong-file «deck.xls» `cards` takes kinds of card, or a .csv, .xlsx or .ods file, and `deck.xls` is neither ... save a spreadsheet as .xlsx, .ods or .csv, and give its whole name
