extends: ../base
cards:
  boat:
    abilities:
      sail: {in: deck, modify: coins, by: count(hand)}  ### needs-player «hand» `hand` needs a player, and this ability lies in nobody's zone ... `it` is the card or player whose value changes
