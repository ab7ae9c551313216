name: Orders
about: Each order that docs/saves.md lists decides something here.
players: 2
attributes:
  suit: [red, blue]
  rank: number
cards:
  pip: {vary: {suit: all, rank: [2, 1]}, copies: 3}
  king: {suit: red, starts_in: table, copies: 2}
zones:
  deck: {visible: all}
  table: {visible: all}
  hand: {per: player, visible: all}
actions:
  menu:
    pair:
      with: {a: hand, b: hand - a}
      unordered: true
      do: move a + b to table
    fetch:
      with: {card: table + left(me).hand, way: [2, 1, 2]}
      do: move card to hand
    ask:
      with: {rival: reversed(players)}
      do: deal 1 from deck to rival.hand
phases:
  game:
    - repeat: run round
      times: 2
  round:
    - move all_cards to deck
    - deal 1 from deck to players.hand
    - shuffle deck
    - deal 4 from deck to players.hand
    - turns:
        - offer: menu
        - choose: two
          from: hand
          count: 0..2
        - move two to bottom of deck
        - choose: one
          from: deck
          blind: true
        - move one to hand
        - random: lucky
          from: deck + table
        - move lucky to hand
        - move first(hand sorted by it.suit, 1) to table
      times: 4
winner:
  most: sum(hand.rank)
