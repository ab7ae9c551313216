# One deal, with the moves of OpenSpiel's default `crazy_eights`.
format: 1
extends: standard-52
name: Crazy Eights
by: Traditional
about: Follow the suit or the rank, and be the first to run out of cards. An eight fits anything, and changes the suit.
players: 2..5

options:
  hand_size: {2: 7, 3: 5}    # by number of players
  most_draws: 5              # in one turn
  eight_penalty: 50

attributes:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  penalty: formula

cards:
  clubs: {penalty: cost(this.rank)}
  diamonds: {penalty: cost(this.rank)}
  hearts: {penalty: cost(this.rank)}
  spades: {penalty: cost(this.rank)}

zones:
  deck: {visible: nobody}
  pile: {visible: top}
  hand: {per: player, visible: owner}

variables:
  suit: {type: kind, quiet: true}
  draws: {start: 0, reset: turn, quiet: true}
  passes: {start: 0, quiet: true}    # in a row, since the deck ran out

define:
  cost(of): eight_penalty if of == 8 else min(position(rank, of), 10)
  playable: hand where it.kind == suit or it.rank == top(pile).rank or it.rank == 8
  may_draw: draws < most_draws and not empty(deck)

scoring:
  penalties:
    in_hand: sum(hand.penalty)

actions:
  turn:
    play:
      with: {card: playable}
      say: "{me} plays {card}"
      do:
        - move card to pile
        - set suit to top(pile).kind
        - set passes to 0
        - if: top(pile).rank == 8 and not empty(hand)
          then: run name_suit
        - end turn
    draw:
      text: Take the top card of the deck, and go on with your turn.
      when: may_draw
      quiet: true
      do: [deal 1 from deck to hand, add 1 to draws]
    pass:
      text: End your turn.
      when: not may_draw
      do:
        - if: empty(deck)
          then: add 1 to passes
        - end turn

phases:
  game:
    - random: dealer
      from: players
      say: "{dealer} deals"
    - shuffle deck
    - deal hand_size from deck to clockwise(left(dealer)).hand
    - deal 1 from deck to pile
    - repeat: [move pile to deck, shuffle deck, deal 1 from deck to pile]
      while: top(pile).rank == 8
    - set suit to top(pile).kind
    - turns: run turn
      from: left(dealer)
      until: empty(hand) or passes > count(players)
    - each: players
      do: reveal hand
  turn:
    - repeat:
        offer: turn
        prompt: The pile shows {top(pile)}, and the suit is {suit}.
  name_suit:
    - choose: named
      from: kinds
      prompt: Which suit must follow?
      say: "{me} asks for {named}"
    - set suit to named

winner:
  payoff: -penalties

metrics:
  somebody went out: any(empty(player.hand) for player in players)

help:
  rules:
    Goal: Get rid of your {hand_size} cards, or be left with the fewest penalty points.
    A turn: >
      Play a card of the same suit or rank as the top of the pile. Before that you may draw up to {most_draws} cards, one
      at a time, even if you could play. You may pass once you can draw no more.
    Eights: >
      An eight may be played on anything, and you then name the suit that must follow. If the card turned up to begin the
      pile is an eight, it is shuffled back.
    The end: >
      The deal ends when somebody has no cards, or when the deck is empty and the passes have gone once round the table
      and one further. Each card left in hand is a penalty, and the fewest points win.
  attributes:
    rank: A card may be played on another of its rank. An eight may be played on anything.
    penalty: What the card costs if you still hold it at the end.
  zones:
    deck: It is not refilled when it runs out.
    pile: Match the suit or rank of its top card.
    hand: The cards that this player has yet to get rid of.
  variables:
    suit: The suit to follow, which after an eight is the one that was named.
    draws: The cards drawn in this turn, of {most_draws} allowed.
  scoring:
    penalties: Points against this player. The fewest win.
    in_hand: "{eight_penalty} for an eight, 10 for a court card, 1 for an ace, and its number for any other."

examples:
  - name: a card must match the suit or the rank, or be an eight, and drawing is always allowed
    given:
      pile: [hearts 5]
      suit: hearts
      p1.hand: [hearts K, clubs 5, spades 8, spades 6]
    start: {at: turn, player: p1}
    offered: [play hearts K, play clubs 5, play spades 8, draw]
    not_offered: [play spades 6, pass]
  - name: after an eight the named suit must follow
    given:
      pile: [hearts 5]
      suit: hearts
      p1.hand: [spades 8, spades 6]
      p2.hand: [spades 2, clubs 2]
    start: {at: turn, player: p1}
    moves:
      - p1: play spades 8
      - p1: clubs
    offered:
      - p2: play clubs 2
    not_offered:
      - p2: play spades 2
  - name: after five draws a player may pass, and draw no more
    given:
      pile: [hearts 5]
      suit: hearts
    start: {at: turn, player: p1}
    moves: [draw, draw, draw, draw, draw]
    offered: [pass]
    not_offered: [draw]
  - name: an eight does not begin the pile
    options: {hand_size: 1}
    chance:
      - {dealer: p2, deck: [clubs 2, clubs 3, hearts 8]}
      - {deck: [clubs 9]}
    offered:
      - p1: play clubs 2
    expect: [count(pile) == 1, "has(deck, hearts, 8)"]
  - name: playing the last card ends the deal, and the cards left cost their penalties
    given:
      pile: [hearts 5]
      suit: hearts
      p1.hand: [spades 8]
      p2.hand: [clubs 8, clubs Q, clubs A, diamonds 7]
    start: {at: turn, player: p1}
    moves:
      - p1: play spades 8
    expect: [over, score(p1) == 0, score(p2) == -68]
  - name: with the deck empty, passes that go round the table and one further end the deal
    given:
      deck: []
      pile: [hearts 5]
      suit: hearts
      p1.hand: [spades 2]
      p2.hand: [clubs 3]
    start: {at: turn, player: p1}
    moves: [pass, pass, pass]
    expect:
      - over
      - winners == [p1]
