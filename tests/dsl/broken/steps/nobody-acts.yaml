name: Mini
players: 2
cards: {crab: {}}
zones: {deck: {}, hand: {per: player}}
phases:
  game: move top(deck) to hand  ### needs-player «hand» `hand` needs a player, but nobody is acting here ... put the step inside `each` or `turns`, or say whose: `p1.hand`, `players.hand`
