extends: ../base
variables:
  gear: {per: card, type: cards}  ### wrong-type «cards» a variable on a card holds one value, not a list ... to attach several cards to one, put a variable of `type: card` on each of the several
