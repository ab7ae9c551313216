# Amul's stand-in deck, with its points retuned for 3 to 8 players. The cards are still this project's own.
format: 1
extends: amul
name: Amul, retuned

cards:
  jewels:
    text: A set of 1 to 5 scores 2, 6, 10, 15, 21.
    set_points: [2, 6, 10, 15, 21]
  yurt:
    text: Scores 1 for each red card that you and your neighbours have, up to 4.
    worth: min(4, count(table + next_door, red))
  jade:
    text: Scores 10 if you have all six colours.
    worth: 10 if all(has(table, shade) for shade in colour) else 0
  spice:
    text: A set of 1 to 5 scores 3, 7, 12, 18, 25.
    set_points: [3, 7, 12, 18, 25]
  tea:
    text: A set of 1 to 4 scores 1, 8, 10, 16.
    set_points: [1, 8, 10, 16]
  innkeeper:
    text: Scores 1, and 1 for each orange card that your neighbours have.
    worth: 1 + count(next_door, orange)
  wholesaler:
    text: Take 0-2 cards from the bazaar. Scores 3.
    worth: 3
  rider:
    text: Scores 3.
    worth: 3
  guard:
    text: Scores 3.
    worth: 3
  sword:
    text: Scores 4.
    worth: 4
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
    text: Scores 10 if you end with no swords.
    worth: 10 if strength == 0 else 0
  white_camel:
    text: Each scores 6, 4, 3 or 2 if all tables hold 1, 2, 3 or 4+.
    worth: ladder(count(cards(players.table), white_camel), [6, 4, 3, 2])

examples:
  - name: a yurt counts four red cards at most
    given:
      p1.table: [yurt, rider A, guard B]
      p2.table: [rider D, guard E]
      p3.table: [sword C, sword F]
    expect: p1.points.yellow == 4
