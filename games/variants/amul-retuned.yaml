# Amul's stand-in deck, with its points retuned for 3 to 8 players. The cards are still this project's own.
format: 1
extends: amul
name: Amul, retuned

cards:
  jewels:
    text: A set of 1 to 5 scores 3, 6, 10, 16, 22.
    set_points: [3, 6, 10, 16, 22]
  carpet:
    text: Scores 1.
    worth: 1
  yurt:
    text: Scores 1 for each red card that you and your neighbours have, up to 5.
    worth: min(5, count(table + next_door, red))
  spice:
    text: A set of 1 to 5 scores 3, 7, 12, 18, 25.
    set_points: [3, 7, 12, 18, 25]
  wholesaler:
    text: Take 0-2 cards from the bazaar. Scores 3.
    worth: 3
  guard:
    text: Scores 3.
    worth: 3
  envoy:
    text: Take 1 card from the palace. Scores -1.
    worth: -1
  vizier:
    text: Take 0-2 cards from the palace. Scores -6.
    worth: -6
  princess:
    text: Scores 2, and 1 for each of your gift symbols.
    worth: 2 + sum(table.gift)
  monk:
    text: Scores 8 if you end with no swords.
    worth: 8 if strength == 0 else 0
  white_camel:
    text: Each scores 6, 4, 3 or 2 if all tables hold 1, 2, 3 or 4+.
    worth: ladder(count(cards(players.table), white_camel), [6, 4, 3, 2])

examples:
  - name: a yurt counts five red cards at most
    given:
      p1.table: [yurt, rider A, guard B]
      p2.table: [rider D, guard E]
      p3.table: [sword C, sword F]
    expect: p1.points.yellow == 5
