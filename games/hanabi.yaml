# The base game of five colours, in our own words.
format: 1
name: Hanabi
by: Antoine Bauza (2010)
about: Build five fireworks together. You see every hand but your own, and hints are few.
players: 2..5

options:
  hand_size: {2: 5, 4: 4}
  most_hints: 8
  fuse_length: 3

attributes:
  colour: [red, yellow, green, white, blue]
  rank: 1..5

cards:
  firework:
    vary:
      colour: all
      rank: {1: 3, 2: 2, 3: 2, 4: 2, 5: 1}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: others, spread: right}
  display: {per: colour, visible: all}
  discards: {visible: all}

variables:
  hints: {start: most_hints, quiet: true}
  fuses: {start: fuse_length, quiet: true}
  last_turns: {start: count(players), quiet: true}   # once the deck is empty

define:
  fits(card): card.rank == count(display[card.colour]) + 1
  built: count(cards(display))
  points: built if fuses > 0 else 0
  is_perfect: all(has_five(each) for each in display)
  has_five(pile): count(pile) == max(all_cards.rank)

actions:
  turn:
    play:
      text: Add it to the firework of its colour. If it is not the next number, a fuse burns.
      with: {card: hand}
      blind: card
      do:
        - run place(card)
        - deal 1 from deck to hand
    discard:
      text: Give it up, and win a hint back.
      when: hints < most_hints
      with: {card: hand}
      blind: card
      do:
        - move card to discards
        - add 1 to hints
        - deal 1 from deck to hand
    hint colour:
      text: Spend a hint to point out all their cards of this colour.
      when: hints > 0
      with:
        friend: others
        hue: colour where has(friend.hand, it)
      quiet: true
      do:
        - subtract 1 from hints
        - tell players which of friend.hand are hue
    hint rank:
      text: Spend a hint to point out all their cards of this number.
      when: hints > 0
      with:
        friend: others
        number: (1..5) where it in friend.hand.rank
      quiet: true
      do:
        - subtract 1 from hints
        - tell players which of friend.hand have it.rank == number

phases:
  game:
    - shuffle deck
    - deal hand_size from deck to players.hand
    - turns:
        - if: empty(deck)
          then: subtract 1 from last_turns
        - offer: turn
          prompt: Do you play, discard or give a hint?
      until: last_turns == 0 or fuses == 0 or is_perfect
  place(card):
    - if: fits(card)
      then:
        - move card to display[card.colour]
        - if: has_five(display[card.colour]) and hints < most_hints
          then: add 1 to hints
      else:
        - move card to discards
        - subtract 1 from fuses
        - say: "that does not fit, and a fuse burns"

winner:
  when: fuses > 0
  payoff: points

invariants:
  hints stay within their tokens: hints in 0..most_hints

metrics:
  cards played well: built
  fuses left: fuses

help:
  rules:
    Goal: >
      Together, build a firework from 1 to 5 in each of five colours. You score a point for each card in them, unless
      your last fuse burns.
    Your hand: You hold {hand_size} cards facing away from you, so you see every hand but your own. Card 1 is the newest.
    A turn: |
      Do one of these.
      1. Play a card. If it is the next number of its colour it joins that firework, and a 5 wins a hint back. If not, it is discarded and a fuse burns. Draw a card.
      2. Discard a card and win a hint back, unless you have all {most_hints}. Draw a card.
      3. Spend a hint. Name a colour or a number that another player holds, and point out all their cards that have it.
    The end: >
      Once the last card is drawn, everyone takes one more turn. The game ends at once when all five fireworks are
      complete, or when all {fuse_length} fuses have burnt, which loses it with no points.
  attributes:
    colour: The firework that the card belongs to.
    rank: Its place in that firework. Each colour has three 1s, one 5, and two of each other number.
  zones:
    deck: Once it is empty, everyone has one more turn.
    hand: Seen by everyone but its owner, who knows only what hints have said.
    display: One colour's firework, built from 1 upwards.
    discards: Cards that are gone for good.
  variables:
    hints: Hints that can still be given, of {most_hints}.
    fuses: Mistakes that it takes to lose.
    points: One for each card in the fireworks.

examples:
  - name: there are ten cards of each colour
    expect:
      - count(deck) == 50
      - only(deck, red).rank == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5]
  - name: two or three players hold five cards
    players: 3
    start: {at: game}
    expect: all(count(each.hand) == 5 for each in players)
  - name: four or five hold four
    players: 4
    start: {at: game}
    expect: all(count(each.hand) == 4 for each in players)
  - name: the next number joins its firework, and a card is drawn
    given:
      p1.hand: [firework red 1, firework blue 2]
      display[blue]: [firework blue 1]
    start: {at: turn}
    moves: [p1: play card 2]
    expect: ["count(display[blue]) == 2", count(p1.hand) == 2, fuses == 3, points == 2]
  - name: any other number is discarded, and burns a fuse
    given:
      p1.hand: [firework red 2]
    start: {at: turn}
    moves: [p1: play card 1]
    expect: [count(discards) == 1, fuses == 2, points == 0]
  - name: the last fuse loses the game and its points
    given:
      p1.hand: [firework red 3]
      display[blue]: [firework blue 1]
      fuses: 1
    start: {at: turn}
    moves: [p1: play card 1]
    expect: [over, empty(winners), score(p1) == 0]
  - name: a five wins a hint back
    given:
      p1.hand: [firework red 5]
      display[red]: [firework red 4, firework red 3, firework red 2, firework red 1]
      hints: 2
    start: {at: turn}
    moves: [p1: play card 1]
    expect: hints == 3
  - name: with every hint in hand there is no discarding, and a hint must point at a card
    given:
      p1.hand: [firework red 1]
      p2.hand: [firework blue 2, firework green 2]
    start: {at: turn}
    offered:
      - p1: hint colour p2, blue
      - p1: hint rank p2, 2
    not_offered:
      - p1: discard card 1
      - p1: hint colour p2, red
      - p1: hint rank p2, 1
  - name: a hint is spent, and a discard wins it back
    given:
      p1.hand: [firework red 1]
      p2.hand: [firework blue 2]
      hints: 1
    start: {at: turn}
    moves:
      - p1: hint rank p2, 2
      - p2: discard card 1
    expect: [hints == 1, count(discards) == 1]
  - name: with no hints left, none can be given
    given:
      p1.hand: [firework red 1]
      p2.hand: [firework blue 2]
      hints: 0
    start: {at: turn}
    not_offered:
      - p1: hint rank p2, 2
  - name: whoever draws the last card takes the last turn
    given:
      deck: [firework white 1]
      p1.hand: [firework red 1]
      p2.hand: [firework blue 1]
    start: {at: turn}
    moves: [p1: play card 1, p2: play card 1, p1: play card 1]
    expect: [over, "winners == [p1, p2]", score(p2) == 3]
