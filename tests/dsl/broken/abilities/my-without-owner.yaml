extends: ../base
cards:
  boat:
    abilities:
      sail: {in: deck, after: my turn starts, do: skip}  ### needs-player «my» `my` needs a card that lies in a player's zone ... leave it out: `me` is the player concerned
