name: Hidden things
about: Every way to hide something, in a deck full of identical cards.
players: 2..3

attributes:
  rank: number
cards:
  pip: {vary: {rank: 1..3}, copies: 6}
  king: {vary: {rank: 8..9}, back: gold}
zones:
  deck: {visible: nobody}
  pile: {visible: top}
  table: {visible: all}
  hand: {per: player}
  aside: {per: player, visible: nobody}
  brow: {per: player, visible: others}
variables:
  purse: {per: player}
  bid: {per: player, visible: owner, range: 0..2}
define:
  uppermost: top(hand, 1)
  best: max(hand.rank, 0)

actions:
  deed:
    draw:
      do: deal 1 from deck to hand
    take:
      when: not empty(table)
      do: move top(table, 2) to hand
    play:
      with: {card: hand}
      do: move card to table
    bury:
      with: {card: hand}
      do: move card to aside
    steal:
      when: not empty(left(me).hand)
      do:
        - random: loot
          from: left(me).hand
        - move loot to hand
    point:
      when: not empty(left(me).hand)
      do:
        - choose: card
          from: left(me).hand
          blind: true
        - move card to pile
    dig:
      do: run dig(2)

phases:
  game:
    - shuffle deck
    - deal 2 from deck to players.hand
    - deal 1 from deck to players.brow
    - deal 4 from deck to table
    - repeat: run round
      times: 3
  round:
    - turns: {offer: deed, times: 1..3}
      times: count(players)
    - choose: offered
      by: players
      from: 0..2
      secret: true
    - choose: gift
      by: players
      from: hand
      count: 0..2
    - each: players
      do:
        - set bid to offered
        - move gift to left(me).hand
  dig(depth):
    - choose: wager
      from: 0..2
      secret: true
    - choose: found
      from: top(deck, 2)
      count: 0..1
    - if: depth > 0
      then: run dig(depth - 1)
    - move found to hand
    - add wager to purse

winner:
  most: purse + sum(brow.rank)
