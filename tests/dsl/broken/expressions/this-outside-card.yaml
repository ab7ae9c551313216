extends: ../base.yaml
define:
  probe: this.coins  ### «this» `this` has no meaning here ... `this` is the card in a card's own formula or steps, and in a trigger on a card's move
