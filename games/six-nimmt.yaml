# The basic game, in our own words.
format: 1
name: 6 nimmt!
by: Wolfgang Kramer (Amigo, 1994)
about: Everyone plays a card at once. Whoever lays the sixth card of a row takes the other five, and their bull heads.
players: 2..10

options:
  hand_size: 10
  row_length: 5
  limit: 66    # the game ends after the deal in which somebody reaches this many heads

attributes:
  value: number
  heads: formula

cards:
  ox:
    text: "Heads: 7 on 55, 5 on other doubles, 3 on tens, 2 on other fives, and 1 on the rest."
    vary: {value: 1..104}
    heads: heads_on(this.value)

zones:
  deck: {visible: nobody}
  rows: {count: 4, visible: all}
  hand: {per: player, visible: owner}
  shown: {per: player, visible: all}
  taken: {per: player, visible: all}

variables:
  earlier: {per: player, start: 0, quiet: true}

define:
  heads_on(n): 7 if n == 55 else 5 if n mod 11 == 0 else 3 if n mod 10 == 0 else 2 if n mod 5 == 0 else 1
  rows_below(card): rows where top(it).value < card.value

scoring:
  points:
    earlier_deals: earlier
    this_deal: sum(taken.heads)

phases:
  game:
    - repeat:
        - run round
        - each: players
          do: {say: "{me} has {points} heads"}
      until: max(players.points) >= limit
  round:
    - each: players
      do: set earlier to points
    - move all_cards to deck
    - shuffle deck
    - deal hand_size from deck to players.hand
    - deal 1 from deck to rows
    - repeat: run turn
      until: empty(p1.hand)
  turn:
    - choose: card
      by: players
      from: hand
      prompt: Which card do you play?
      say: "{me} plays {card}"
    - each: players
      do: move card to shown
    - each: players sorted by it.card.value
      do: run place(card)
  place(card):
    - if: empty(rows_below(card))
      then:
        - choose: row
          from: rows
          prompt: Your card is lower than every row. Which row do you take?
          quiet: true
        - move row to taken
        - move card to row
      else:
        - let row be last(rows_below(card) sorted by top(it).value)
        - if: count(row) >= row_length
          then: move row to taken
        - move card to row

winner:
  fewest: points

invariants:
  no row is empty or too long: all(count(row) in 1..row_length for row in rows)

bots:
  estimate: -points
  horizon: round

help:
  rules:
    Goal: Take as few bull heads as you can.
    A turn: >
      Everyone picks a card at once. From the lowest card up, each is laid at the end of the row whose last card is the
      nearest below it.
    Taking a row: >
      A row holds {row_length} cards. If your card would be one more, you take the row, and your card begins it anew. If
      your card is lower than the end of every row, you take a row of your choice in the same way.
    The end: >
      A deal lasts {hand_size} turns. The game ends after the deal in which somebody reaches {limit} heads, and the
      fewest heads win.
  attributes:
    value: Decides the order in which cards are laid, and the row to which each goes.
    heads: The penalty for whoever takes this card.
  zones:
    deck: Cards that are not in this deal.
    rows: Each row rises, and holds {row_length} cards. Whoever lays one more takes them.
    hand: Play one of these in each turn.
    shown: The card that this player has picked, until it is laid.
    taken: The cards that this player has had to take in this deal.
  variables:
    earlier: The heads from earlier deals.
  scoring:
    points: Bull heads. The fewest win, and the game ends once somebody has {limit}.
    earlier_deals: The heads taken in earlier deals.
    this_deal: The heads on the cards taken in this deal.

examples:
  - name: the deck has 171 heads
    given:
      p1.taken: [ox 55]
      p2.taken: [ox 11, ox 10, ox 5, ox 1]
    expect:
      - players.points == [7, 11]
      - sum(heads_on(n) for n in 1..104) == 171
  - name: cards are placed lowest first, each after the nearest lower card
    given:
      rows[1]: [ox 12]
      rows[2]: [ox 37]
      rows[3]: [ox 43]
      rows[4]: [ox 58]
      p1.hand: [ox 15, ox 100]
      p2.hand: [ox 14, ox 101]
    start: {at: turn}
    moves:
      - p1: ox 15
      - p2: ox 14
    expect: rows[1].value == [15, 14, 12]
  - name: the sixth card takes the row, and starts it again
    given:
      rows[1]: [ox 21, ox 15, ox 14, ox 12]
      rows[2]: [ox 37]
      rows[3]: [ox 43]
      rows[4]: [ox 58]
      p1.hand: [ox 30, ox 100]
      p2.hand: [ox 26, ox 101]
    start: {at: turn}
    moves:
      - p1: ox 30
      - p2: ox 26
    expect:
      - players.points == [6, 0]
      - rows[1].value == [30]
  - name: a card lower than every row takes the row of its player's choice
    given:
      rows[1]: [ox 12]
      rows[2]: [ox 37]
      rows[3]: [ox 44]
      rows[4]: [ox 58]
      p1.hand: [ox 9, ox 100]
      p2.hand: [ox 3, ox 101]
    start: {at: turn}
    moves:
      - p1: ox 9
      - p2: ox 3
      - p2: rows[3]
    expect:
      - players.points == [0, 5]
      - rows[3].value == [9, 3]
  - name: the game ends after the deal in which somebody reaches 66, and the fewest heads win
    given:
      rows[1]: [ox 12]
      rows[2]: [ox 37]
      rows[3]: [ox 44]
      rows[4]: [ox 58]
      p1.hand: [ox 3]
      p2.hand: [ox 60]
      p1.earlier: 65
    start: {at: turn}
    moves:
      - p1: ox 3
      - p2: ox 60
      - p1: rows[1]
    expect:
      - over and winners == [p2]
