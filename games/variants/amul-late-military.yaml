# Two further rules that published reviews of Amul describe. The cards are still this project's stand-in deck.
format: 1
extends: amul
name: Amul with late military

options:
  late_military: true
  shuffled_offers: true

help:
  rules:
    Two further rules: >
      Swords set the pick order only once everyone has held the first pick marker. The cards sold are shuffled before
      they reach the market, so nobody learns who sold what.

examples:
  - name: strength does not count until everyone has held First Pick
    given:
      round: 3
      p3.table: [rider A]
    expect: pick_order == [p1, p2, p3]
  - name: with three players it counts from round four
    given:
      round: 4
      p3.table: [rider A]
    expect: pick_order == [p3, p1, p2]
  - name: the shuffled offers all reach the market
    given:
      p1.hand: [spice]
      p2.hand: [silk]
      p3.hand: [camel]
    start: {at: sell}
    moves:
      - p1: spice
      - p2: silk
      - p3: camel
    expect: [count(market) == 3, empty(offer_pile)]
