extends: ../base.yaml
define:
  probe: this.coins  ### not-available-here «this» `this` has no meaning here ... `this` is the card in its own formulas, steps and abilities, and in a trigger on a card's move
