extends: ../base
variables:
  damage: {per: card}
phases:
  turn:
    - add 1 to damage  ### needs-card «damage» `damage` is kept on each card ... say whose: `card.damage`
