# The rules and payoffs of OpenSpiel's default `leduc_poker`.
format: 1
name: Leduc poker
by: Finnegan Southey and others (2005)
about: One card each and one on the board. A pair with the board wins, and otherwise the higher card.
players: 2

options:
  first_raise: 2
  second_raise: 4
  raises_allowed: 2    # in each round of betting

attributes:
  suit: [hearts, spades]
  value: number

cards:
  jack: {value: 1, vary: {suit: all}}
  queen: {value: 2, vary: {suit: all}}
  king: {value: 3, vary: {suit: all}}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  board: {visible: all}

variables:
  stake: {per: player, start: 1, quiet: true}
  folded: {per: player, start: false, quiet: true}
  spoken: {per: player, start: false, reset: betting, quiet: true}
  raises: {start: 0, reset: betting, quiet: true}

define:
  rival: left(me)
  paired: hand.kind == board.kind
  strength: 0 if folded else sum(hand.value) + (10 if paired else 0)

actions:
  wager(size):
    fold:
      text: Give up your stake.
      when: stake < rival.stake
      do: [set folded to true, end game]
    check:
      text: Stake no more.
      when: stake == rival.stake
    call:
      text: Match the other stake.
      when: stake < rival.stake
      do: set stake to rival.stake
    raise:
      text: Match the other stake, and add to it.
      when: raises < raises_allowed
      say: "{me} raises to {rival.stake + size}"
      do:
        - set stake to rival.stake + size
        - add 1 to raises

phases:
  game:
    - shuffle deck
    - deal 1 from deck to players.hand
    - run betting(first_raise)
    - deal 1 from deck to board
    - run betting(second_raise)
    - each: players
      do: reveal hand
  betting(size):
    - turns:
        - offer: wager(size)
          prompt: The stakes are {stake} to {rival.stake}, and a raise is {size}.
        - set spoken to true
      from: p1
      until: all(players.spoken) and p1.stake == p2.stake

winner:
  payoff: rival.stake if strength > rival.strength else -stake if strength < rival.strength else 0

invariants:
  stakes differ by one raise at most: abs(p1.stake - p2.stake) <= max(first_raise, second_raise)

help:
  rules:
    Goal: Win your rival's stake, by holding the better card or by making them fold.
    Play: >
      The deck is two jacks, two queens and two kings. Each player stakes 1 and gets one card. There is a round of
      betting, then a card is turned up on the board, and there is a second round.
    Betting: >
      In turn, check or raise; after a raise, call, raise again or fold. A raise is {first_raise} in the first round and
      {second_raise} in the second, and a round allows {raises_allowed} raises.
    The end: >
      A player who folds loses their stake. Otherwise a card that pairs the board wins, or else the higher card. Equal
      cards are a draw.
  attributes:
    suit: Suits make no difference.
    value: Without a pair, the higher card wins.
  zones:
    deck: The cards that nobody sees.
    hand: This player's one card.
    board: Turned up after the first round of betting. A card of the same kind makes a pair.
  variables:
    stake: What this player loses by folding, or by showing the worse card.
    folded: This player has given up.
    spoken: This player has acted in this round of betting.
    raises: The raises in this round of betting, of {raises_allowed} allowed.

examples:
  - name: a pair beats a higher card, and the second round's raise is 4
    chance: {deck: [jack hearts, king hearts, jack spades]}
    moves:
      - p1: raise
      - p2: call
      - p1: check
      - p2: raise
      - p1: call
    expect: [over, score(p1) == 7, score(p2) == -7]
  - name: equal cards split the pot
    chance: {deck: [queen hearts, queen spades, king spades]}
    moves:
      - p1: check
      - p2: check
      - p1: raise
      - p2: call
    expect: [over, score(p1) == 0, score(p2) == 0]
  - name: a round has two raises at most
    moves:
      - p1: raise
      - p2: raise
    offered:
      - p1: call
      - p1: fold
    not_offered:
      - p1: raise
  - name: folding loses only what is already staked
    moves:
      - p1: raise
      - p2: raise
      - p1: fold
    expect: [over, score(p1) == -3, score(p2) == 3]
