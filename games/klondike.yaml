# The traditional patience, in our own words.
format: 1
extends: standard-52
name: Klondike
by: Traditional
about: Build down in alternating colours to free the hidden cards, and take each suit home from ace to king.
players: 1

options:
  draw: 1           # cards turned from the stock at a time
  passes: 3         # through the stock
  idle_moves: 12    # in a row that only shift face-up cards about, so that no game goes on for ever

attributes:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  stock: {visible: nobody}
  waste: {facing: up}
  homes: {per: kind, visible: all}
  columns: {count: 7, facing: up, spread: down}

variables:
  pass: {start: 1, quiet: true}
  idle: {start: 0, quiet: true}
  best: {visible: nobody}   # the most progress so far

define:
  height(card): position(rank, card.rank)
  is_red(card): card.kind in [hearts, diamonds]
  goes_on(card, other): height(card) + 1 == height(other) and is_red(card) != is_red(other)
  takes(pile, card): card.rank == K if empty(pile) else any(goes_on(card, end) for end in top(face_up(pile), 1))
  ends: end for pile in columns for end in top(face_up(pile), 1)
  tops: card for home in homes for card in top(home, 1)
  at_home: count(cards(homes))
  # A king that heads a column gains nothing by moving.
  is_settled(card): card.rank == K and zone_of(card) in columns and count(face_down(zone_of(card))) == 0
  movable: top(face_up(waste), 1) + (face_up(columns) where not is_settled(it)) + tops
  progress: at_home - count(face_down(columns)) - count(stock) - count(waste) + count(all_cards)

actions:
  turn:
    home:
      text: Put it on the pile of its suit.
      with:
        card: (top(face_up(waste), 1) + ends) where height(it) == count(homes[it.kind]) + 1
      say: "{me} takes {card} home"
      do: move card to homes[card.kind]
    move:
      text: Put it on this column, with any cards that lie on it.
      when: idle < idle_moves or zone_of(card) == waste
      with:
        card: movable
        pile: columns where takes(it, card)
      quiet: true
      do:
        - add 1 to idle
        - move reversed(top(face_up(zone_of(card)), position(face_up(zone_of(card)), card))) to pile
    draw:
      text: Turn the next cards of the stock onto the waste.
      when: not empty(stock)
      quiet: true
      do: deal draw from stock to waste
    turn over:
      text: Turn the waste over to make the stock again.
      when: empty(stock) and not empty(waste) and pass < passes
      say: "{me} turns the waste over"
      do:
        - add 1 to pass
        - move waste to stock
    give up:
      text: End the game with the cards that are home.
      when: empty(stock) and (empty(waste) or pass >= passes)
      do: end game

setup:
  - shuffle stock
  - for: pile in columns
    do:
      - deal column(pile) - 1 from stock to pile face down
      - deal 1 from stock to pile

phases:
  game:
    - turns:
        - offer: turn
          prompt: What is your move?
        - for: pile in columns where empty(face_up(it))
          do: turn top(pile, 1) face up
        - if: progress > best
          then: [set best to progress, set idle to 0]
      until: at_home == count(all_cards)

winner:
  when: at_home == count(all_cards)
  payoff: at_home

invariants:
  no column ends face down: all(empty(pile) or face_up(top(pile)) for pile in columns)

metrics:
  cards still face down: count(face_down(columns))

help:
  rules:
    Goal: Take all 52 cards home, each suit in order from ace to king. You score a point for each card that is home.
    The columns: >
      A card goes on the next higher card of the other colour, and takes along the cards that lie on it. Only a king
      fills an empty column. A face-down card is turned up once nothing lies on it.
    The stock: >
      Turn {draw} at a time onto the waste, whose top card can go to a column or home. When the stock is empty, turn
      the waste over to go through it again, {passes} times in all.
    Home: The last card of a column can go home. The top card of a home pile can come back to a column.
    The end: >
      You win when every card is home. After the last pass you may give up. After {idle_moves} moves in a row that get
      no further, you must do something else.
  attributes:
    rank: Aces are low.
  zones:
    stock: Cards still to be turned in this pass.
    waste: Only its top card can be played.
    homes: One suit, built up from the ace.
    columns: Built down in alternating colours.
  variables:
    pass: Your pass through the stock, of {passes}.
    at_home: Cards taken home, of 52.

examples:
  - name: the seven columns have one to seven cards, the last of each face up
    start: {at: game}
    expect:
      - (count(pile) for pile in columns) == (1..7)
      - all(count(face_up(pile)) == 1 and face_up(top(pile)) for pile in columns)
      - count(stock) == 24
  - name: a card goes on the next higher card of the other colour
    given:
      waste: [hearts 6]
      columns[1]: [spades 7]
      columns[2]: [diamonds 7]
      columns[3]: [clubs 8]
    start: {at: turn}
    offered:
      - p1: move hearts 6, columns[1]
    not_offered:
      - p1: move hearts 6, columns[2]
      - p1: move hearts 6, columns[3]
      - p1: move hearts 6, columns[4]
  - name: a run moves together, and the card under it is turned up
    given:
      columns[1]: [clubs 5, hearts 6, spades 2 face down, spades 3 face down]
      columns[2]: [spades 7]
    start: {at: turn}
    moves:
      - p1: move hearts 6, columns[2]
    expect:
      - columns[2].rank == [5, 6, 7]
      - face_up(columns[1]).rank == [2]
  - name: part of a run may move
    given:
      columns[1]: [clubs 5, hearts 6]
      columns[2]: [diamonds 6]
    start: {at: turn}
    moves:
      - p1: move clubs 5, columns[2]
    expect: count(columns[1]) == 1
  - name: only a king fills an empty column
    given:
      waste: [hearts K]
      columns[1]: [spades Q, clubs 2 face down]
    start: {at: turn}
    offered:
      - p1: move hearts K, columns[2]
    not_offered:
      - p1: move spades Q, columns[2]
  - name: a suit goes home from the ace upwards, and only from the end of a column or the top of the waste
    given:
      homes[hearts]: [hearts A]
      waste: [hearts 3, clubs A]
      columns[1]: [hearts 2]
      columns[2]: [spades 2]
    start: {at: turn}
    offered: [p1: home hearts 2]
    not_offered: [p1: home hearts 3, p1: home clubs A, p1: home spades 2]
  - name: a card can come back from home
    given:
      homes[hearts]: [hearts 2, hearts A]
      columns[1]: [spades 3]
    start: {at: turn}
    moves:
      - p1: move hearts 2, columns[1]
    expect: [at_home == 1, "count(columns[1]) == 2"]
  - name: three at a time leave the third on top
    options: {draw: 3}
    given:
      stock: [clubs 2, clubs 3, clubs 4, clubs 5]
    start: {at: turn}
    moves: [p1: draw]
    expect: top(waste).rank == 4
  - name: the waste is turned over, so its cards come in the same order
    given:
      stock: [clubs 2, clubs 3]
    start: {at: turn}
    moves: [p1: draw, p1: draw, p1: turn over]
    expect: ["stock.rank == [2, 3]", pass == 2]
  - name: after the last pass there is no turning over, and the game may be given up
    given:
      stock: []
      waste: [clubs 2]
      homes[hearts]: [hearts A]
      pass: 3
    start: {at: turn}
    moves: [p1: give up]
    expect: [over, empty(winners), score(p1) == 1]
  - name: cards cannot be shifted to and fro for ever
    given:
      columns[1]: [clubs 5, hearts 6]
      columns[2]: [diamonds 6]
      idle: 12
    start: {at: turn}
    not_offered:
      - p1: move clubs 5, columns[2]
  - name: the last card home wins
    given:
      homes[clubs]: [clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs, clubs]
      homes[hearts]: [hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts, hearts]
      homes[spades]: [spades, spades, spades, spades, spades, spades, spades, spades, spades, spades, spades, spades, spades]
      homes[diamonds]: [diamonds, diamonds, diamonds, diamonds, diamonds, diamonds, diamonds, diamonds, diamonds, diamonds,
                        diamonds, diamonds]
      columns[1]: [diamonds K]
    start: {at: turn}
    moves: [p1: home diamonds K]
    expect: [over, "winners == [p1]", score(p1) == 52]
