extends: ../base
variables:
  coins: {per: card}  ### name-taken «coins» `coins` is already an attribute of cards ... give the variable another name; to change the attribute, use `modify`
