# Teams: the players opposite each other win together. Each also makes a secret forecast of their own tricks.
format: 1
name: Partners
players: 4

attributes:
  value: number

cards:
  stone:
    vary: {value: 1..12}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}
  won: {per: player, visible: all}

variables:
  forecast: {per: player, start: 0, visible: owner, range: 0..3}

define:
  partner: left(left(me))
  tricks: count(won) div 4

scoring:
  points:
    tricks: tricks
    forecast: 1 if forecast == tricks else 0

phases:
  game:
    - shuffle deck
    - deal 3 from deck to players.hand
    - each: players
      do:
        - choose: guess
          from: 0..3
          secret: true
        - set forecast to guess
    - repeat: run trick
      until: empty(p1.hand)
  trick:
    - each: players
      do:
        - choose: card
          from: hand
        - move card to played
    - move cards(players.played) to last(players sorted by top(it.played).value).won

winner:
  most: points + partner.points
  team: seat(me) mod 2

examples:
  - name: a player who took no trick wins with their partner
    given:
      p1.hand: [stone 1]
      p2.hand: [stone 9]
      p3.hand: [stone 3]
      p4.hand: [stone 2]
      p2.forecast: 1
      p4.forecast: 2
      p3.forecast: 1
    start: {at: trick}
    moves:
      - p1: stone 1
      - p2: stone 9
      - p3: stone 3
      - p4: stone 2
    expect:
      - p4.points == 0
      - over and winners == [p2, p4]
