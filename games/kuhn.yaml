# The rules and payoffs of OpenSpiel's default `kuhn_poker`.
format: 1
name: Kuhn poker
by: Harold Kuhn (1950)
about: One card each, an ante of 1, and at most one bet. The higher card takes the pot.
players: 2

attributes:
  value: number

cards:
  jack: {value: 1}
  queen: {value: 2}
  king: {value: 3}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}

variables:
  stake: {per: player, start: 1, quiet: true}
  folded: {per: player, start: false, quiet: true}

define:
  rival: left(me)
  strength: 0 if folded else sum(hand.value)

actions:
  opening:
    check: {text: Stake no more.}
    bet:
      text: Stake 1 more.
      do:
        - add 1 to stake
        - offer: answer
          by: rival
          prompt: Call or fold?
        - end betting
  answer:
    fold: {text: Give up your ante., do: [set folded to true, end game]}
    call: {text: Match the bet., do: add 1 to stake}

phases:
  game:
    - shuffle deck
    - deal 1 from deck to players.hand
    - run betting
    - each: players
      do: reveal hand
  betting:
    - each: players
      do: {offer: opening, prompt: "Check or bet?"}

winner:
  payoff: rival.stake if strength > rival.strength else -stake

help:
  rules:
    Goal: Win your rival's stake, by holding the higher card or by making them fold.
    Play: >
      The deck is a jack, a queen and a king. Each player stakes 1 and gets one card. In turn, each may check or bet 1
      more. After a bet, the other player calls it or folds.
    The end: A player who folds loses their stake. Otherwise the cards are shown, and the lower card loses its stake.
  attributes:
    value: The higher card wins.
  zones:
    deck: The third card, which nobody sees.
    hand: This player's one card.
  variables:
    stake: What this player loses by folding, or by showing the lower card.
    folded: This player has given up.

examples:
  - name: after two checks the higher card wins the ante
    chance: {deck: [queen, king]}
    moves:
      - p1: check
      - p2: check
    expect: [over, score(p1) == -1, score(p2) == 1]
  - name: a called bet doubles the stakes
    chance: {deck: [queen, jack]}
    moves:
      - p1: check
      - p2: bet
      - p1: call
    expect: [over, score(p1) == 2, score(p2) == -2]
  - name: a bluff wins the ante
    chance: {deck: [jack, queen]}
    moves:
      - p1: bet
      - p2: fold
    expect: [over, score(p1) == 1, score(p2) == -1]
