# The rules and payoffs of OpenSpiel's default `goofspiel`.
format: 1
name: Goofspiel
by: Merrill Flood (1930s)
about: Bid in secret for each diamond. The higher bid takes it, and every card bids only once.
players: 2

attributes:
  value: number

cards:
  diamonds:
    text: A prize, worth its value.
    vary: {value: 1..13}
  spades:
    vary: {value: 1..13}
  clubs:
    vary: {value: 1..13}

zones:
  deck: {visible: nobody}
  prize: {visible: all, quiet: true}
  hand: {per: player, visible: all, quiet: true}
  spent: {per: player, visible: all}
  won: {per: player, visible: all, quiet: true}
  lost: {visible: all, quiet: true}

define:
  lead: points - left(me).points

scoring:
  points:
    prizes: sum(won.value)

phases:
  game:
    - move only(deck, spades) to p1.hand
    - move only(deck, clubs) to p2.hand
    - shuffle deck
    - repeat: run auction
      until: empty(deck)
  auction:
    - deal 1 from deck to prize
    - say: the prize is {top(prize)}
    - choose: bid
      by: players
      from: hand
      prompt: What do you bid for {top(prize)}?
      say: "{me} bids {bid}"
    - each: players
      do: move bid to spent
    - if: p1.bid.value == p2.bid.value
      then:
        - say: nobody takes it
        - move prize to lost
      else:
        - let higher be last(players sorted by it.bid.value)
        - say: "{higher} takes it"
        - move prize to higher.won

winner:
  payoff: 1 if lead > 0 else -1 if lead < 0 else 0

invariants:
  a bid for every prize: count(hand) == count(deck) + 1

bots:
  estimate: lead + sum(hand.value) - sum(left(me).hand.value)

help:
  rules:
    Goal: Win diamonds worth more than your rival's. Each is worth its value, from 1 to 13.
    A turn: >
      A diamond is turned up as the prize. Both players bid a card from their hand at once, in secret. The higher bid
      takes the prize, and with equal bids nobody does. Both bids are then spent.
    The end: After 13 prizes, the player with more points wins. Equal points are a draw.
  attributes:
    value: What a diamond scores, or how high another card bids.
  zones:
    deck: The prizes still to come, in an unknown order.
    prize: The diamond that you are bidding for.
    hand: The bids that this player has left. Both hands are open.
    spent: Bids already made.
    won: The prizes that this player has taken.
    lost: Prizes that nobody took, because the bids were equal.
  variables:
    lead: This player's points less the rival's.
  scoring:
    prizes: The values of the diamonds won, added up.

examples:
  - name: the higher bid takes the prize
    chance: {deck: [diamonds 9]}
    moves:
      - p2: clubs 4
      - p1: spades 3
    not_offered:
      - p1: spades 3
    expect: players.points == [0, 9]
  - name: equal bids throw the prize away
    chance: {deck: [diamonds 9]}
    moves:
      - p1: spades 4
      - p2: clubs 4
    expect:
      - players.points == [0, 0]
      - lost.value == [9]
  - name: any lead pays 1
    given:
      p1.won: [diamonds 13]
      p2.won: [diamonds 2, diamonds 3]
    expect: [score(p1) == 1, score(p2) == -1]
