extends: ../base
variables:
  damage: {per: card}
define:
  lots: group_by(hand, damage)  ### wrong-type «damage» `damage` is a variable, and not printed on cards
