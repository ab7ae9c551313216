# The base game, in our own words.
format: 1
name: Skyjo
by: Alexander Bernhardt (2015)
about: Swap your twelve hidden cards for low ones. Three alike in a column go away, and the fewest points win.
players: 2..8

options:
  limit: 100   # points, at which the game ends

attributes:
  value: -2..12

cards:
  number:
    batches:
      - {value: -2, copies: 5}
      - {value: -1, copies: 10}
      - {value: 0, copies: 15}
      - {vary: {value: 1..12}, copies: 10}

zones:
  deck: {visible: nobody}
  pile: {visible: top}
  drawn: {per: player, visible: owner}
  layout: {per: player, grid: 3 x 4, facing: down}

variables:
  total: {per: player, start: 0, quiet: true}
  closer: {type: player, quiet: true}   # who first turned up all their cards
  is_closed: {start: false, reset: round, quiet: true}

define:
  showing: sum(face_up(layout).value)
  filled: layout where not empty(it)
  is_triple(slots): count(face_up(slots)) == count(slots) and count(distinct(face_up(slots).value)) == 1
  is_doubled: me == closer and showing > 0 and showing >= min(others.showing)

scoring:
  points:
    cards: showing
    doubled: showing if is_closed and is_doubled else 0

actions:
  source:
    take:
      text: Put the top card of the pile in this slot, and discard the card that was there.
      with: {slot: filled}
      quiet: true
      do: run swap(top(pile), slot)
    draw:
      text: Look at the top card of the deck, and then keep it or discard it.
      quiet: true
      do:
        - deal 1 from deck to drawn
        - offer: use
          prompt: Do you keep the card, or discard it and turn one up?
  use:
    keep:
      text: Put the drawn card in this slot, and discard the card that was there.
      with: {slot: filled}
      quiet: true
      do: run swap(top(drawn), slot)
    turn:
      text: Discard the drawn card, and turn this card up.
      with: {card: face_down(layout)}
      blind: card
      quiet: true
      do:
        - move drawn to pile
        - turn card face up

phases:
  game:
    - repeat: run round
      until: max(players.total) >= limit
  round:
    - move all_cards to deck
    - shuffle deck
    - deal 1 from deck to players.layout
    - deal 1 from deck to pile
    - choose: opened
      by: players
      from: face_down(layout)
      count: 2
      blind: true
      quiet: true
      prompt: Which two cards do you turn up?
    - each: players
      do: turn opened face up
    - turns: run turn
      from: closer if closer != none else first(players sorted by -it.showing)
      while: not is_closed or me != closer
    - each: players
      do: [turn face_down(layout) face up, run clear]
    - each: players
      do:
        - add points to total
        - say: "{me} scores {points}, and has {total}"
  turn:
    - offer: source
      prompt: Do you take {top(pile)}, or draw?
    - run clear
    - if: not is_closed and empty(face_down(layout))
      then:
        - set closer to me
        - set is_closed to true
        - say: "{me} has no card left to turn, so everyone else has one more turn"
    - if: empty(deck)
      then:
        - move pile - top(pile) to deck
        - shuffle deck
  swap(card, slot):
    - let old be top(slot)
    - move card to slot face up
    - move old to pile
  clear:
    - for: slots in columns(layout) where is_triple(it)
      do: move slots to pile

winner:
  fewest: total

invariants:
  no slot holds two cards: all(count(slot) <= 1 for slot in layout)

bots:
  # A card that is still face down is worth 5 on average.
  estimate: -(total + (0 if is_closed and empty(face_down(players.layout)) else showing + 5 * count(face_down(layout))))
  horizon: round

metrics:
  columns cleared in the last round: count(columns(layout) where empty(cards(it)))

help:
  rules:
    Goal: Have the fewest points when somebody reaches {limit}.
    A round: >
      Everyone lays twelve cards face down in three rows of four, and turns two up. In the first round the highest two
      begin, and later whoever ended the round before.
    A turn: |
      Do one of these.
      1. Take the top card of the pile. Put it face up in place of one of your cards, which goes on the pile.
      2. Draw from the deck. Either swap that card in the same way, or put it on the pile and turn one of your cards up.
    Columns: When the three cards of a column are face up and alike, they go on the pile.
    The end of a round: >
      Once somebody has no face-down card, everyone else has one more turn. All cards are then turned up and added.
      Whoever ended the round scores double unless they alone have the fewest; a score of 0 or less is not doubled.
    The end: After a round in which somebody's total reaches {limit}, the lowest total wins.
  attributes:
    value: The points that it costs you, from -2 to 12.
  zones:
    deck: When it runs out, all the pile but its top card is shuffled to make a new one.
    pile: Its top card may be taken.
    drawn: The card just drawn, which only this player sees.
    layout: Nobody sees the face-down cards, not even their owner.
  variables:
    total: This player's points from finished rounds.
    closer: Who was the first to turn up all their cards, in this round or the last.
  scoring:
    points: What this player's face-up cards come to.
    cards: The sum of the face-up cards.
    doubled: The same again, for ending the round without alone having the fewest.

examples:
  - name: there are five of -2, fifteen of 0, and ten of each other number
    expect:
      - count(deck) == 150
      - (count(deck where it.value == each) for each in -2..1) == [5, 10, 15, 10]
      - sum(deck.value) == 760
  - name: everyone gets twelve cards face down, and one begins the pile
    players: 3
    start: {at: game}
    expect: [all(count(face_down(each.layout)) == 12 for each in players), count(pile) == 1]
  - name: whoever turns up the higher two cards begins
    start: {at: game}
    chance:
      deck: [number 1, number 2, number 0, number 0, number 0, number 0, number 0, number 0, number 0, number 0,
             number 0, number 0, number 12, number 12]
    moves:
      - p1: p1.layout[1, 1]
      - p1: p1.layout[1, 2]
      - p2: p2.layout[1, 1]
      - p2: p2.layout[1, 2]
    offered: [p2: draw]
    expect: [p1.showing == 3, p2.showing == 24]
  - name: the card taken from the pile replaces one, face up, and that one is discarded
    given:
      pile: [number 2]
      p1.layout[1, 1]: [number 9]
      p1.layout[1, 2]: [number 4]
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 1]
    expect: [p1.showing == 2, top(pile).value == 9, count(pile) == 1]
  - name: a drawn card may be kept in place of a face-up one
    given:
      deck: [number -1, ...]
      pile: [number 2]
      p1.layout[1, 1]: [number 9 face up]
      p1.layout[1, 2]: [number 4]
    start: {at: turn}
    moves:
      - p1: draw
      - p1: keep p1.layout[1, 1]
    expect: [p1.showing == -1, top(pile).value == 9]
  - name: or else it is discarded, and a face-down card must be turned up
    given:
      deck: [number 11, ...]
      pile: [number 2]
      p1.layout[1, 1]: [number 9 face up]
      p1.layout[1, 2]: [number 4]
      p1.layout[1, 3]: [number 4]
    start: {at: turn}
    moves:
      - p1: draw
      - p1: turn p1.layout[1, 2]
    expect: [p1.showing == 13, top(pile).value == 11]
  - name: three alike in a column go on the pile, after the card that was replaced
    given:
      pile: [number 7]
      p1.layout[1, 2]: [number 7 face up]
      p1.layout[2, 2]: [number 7 face up]
      p1.layout[3, 2]: [number 0]
      p1.layout[1, 1]: [number 4]
    start: {at: turn}
    moves:
      - p1: take p1.layout[3, 2]
    expect: ["pile.value == [7, 7, 7, 0]", count(p1.filled) == 1]
  - name: three alike in a row stay
    given:
      pile: [number 7]
      p1.layout[1, 1]: [number 7 face up]
      p1.layout[1, 2]: [number 7 face up]
      p1.layout[1, 3]: [number 0]
      p1.layout[1, 4]: [number 4]
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 3]
    expect: p1.showing == 21
  - name: the others get one more turn, hidden cards count, and a column that they complete is cleared
    given:
      pile: [number 1]
      p1.layout[1, 1]: [number 5]
      p2.layout[1, 1]: [number 8]
      p2.layout[2, 1]: [number 8]
      p2.layout[3, 1]: [number 8]
      p2.layout[1, 2]: [number 3]
      p2.layout[2, 2]: [number 12]
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 1]
      - p2: take p2.layout[2, 2]
    expect: [p1.total == 1, p2.total == 8]
  - name: whoever ends the round without alone having the fewest scores double
    given:
      pile: [number 5]
      p1.layout[1, 1]: [number 5]
      p2.layout[1, 1]: [number 8]
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 1]
      - p2: take p2.layout[1, 1]
    expect: [p1.total == 10, p2.total == 5]
  - name: a score below zero is not doubled
    given:
      pile: [number -1]
      p1.layout[1, 1]: [number -2]
      p2.layout[1, 1]: [number 8]
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 1]
      - p2: take p2.layout[1, 1]
    expect: [p1.total == -1, p2.total == -2]
  - name: whoever ended a round begins the next
    given:
      closer: p2
    start: {at: round}
    moves:
      - p1: p1.layout[1, 1]
      - p1: p1.layout[1, 2]
      - p2: p2.layout[1, 1]
      - p2: p2.layout[1, 2]
    chance:
      deck: [number 12, number 12]
    offered: [p2: draw]
  - name: an empty deck is made again from all the pile but its top card
    given:
      deck: [number 11]
      pile: [number 2, number 3, number 4]
      p1.layout[1, 1]: [number 9]
      p1.layout[1, 2]: [number 9]
    start: {at: turn}
    moves:
      - p1: draw
      - p1: turn p1.layout[1, 1]
    expect: [count(deck) == 3, "pile.value == [11]"]
  - name: the game ends with the round in which somebody reaches 100, and the fewest points win
    given:
      pile: [number 1]
      p1.layout[1, 1]: [number 5]
      p2.layout[1, 1]: [number 8]
      p1.total: 97
      p2.total: 95
    start: {at: turn}
    moves:
      - p1: take p1.layout[1, 1]
      - p2: take p2.layout[1, 1]
    expect: [over, "winners == [p1]"]
