# One deal, with the rules and payoffs of OpenSpiel's default `hearts`.
format: 1
extends: standard-52
name: Hearts
by: Traditional
about: Avoid taking hearts and the queen of spades, or take them all and shoot the moon.
players: 4

options:
  cards_passed: 3

attributes:
  penalty: formula

cards:
  hearts:
    text: Each heart taken costs 1 point.
    penalty: 1
  spades:
    text: The queen costs 13 points.
    penalty: 13 if this.rank == Q else 0

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}
  won: {per: player, visible: all, quiet: true}

variables:
  leader: {type: player, quiet: true}
  broken: {start: false, quiet: true}    # hearts may be led once a penalty card has been played

define:
  receiver(places): left(me, places)
  trick: cards(players.played)
  led: top(leader.played).kind
  first_trick: count(hand) == 13
  may_lead: only(hand, clubs, 2) if first_trick else prefer(hand where broken or it.kind != hearts, hand)
  may_follow: prefer(only(hand, led), hand where not first_trick or it.penalty == 0, hand)
  shot_the_moon: sum(won.penalty) == 26

scoring:
  points:
    hearts: sum(only(won, hearts).penalty)
    queen: sum(only(won, spades).penalty)
    moon: -26 if shot_the_moon else 26 if any(others.shot_the_moon) else 0

phases:
  game:
    - shuffle deck
    - deal 13 from deck to players.hand
    - random: places
      from: 0..3
      quiet: true
    - if: places > 0
      then: run pass(places)
      else: {say: no cards are passed in this deal}
    - set leader to first(players where has(it.hand, clubs, 2))
    - repeat: run trick
      until: empty(leader.hand)
  pass(places):
    - choose: passed
      by: players
      from: hand
      count: cards_passed
      prompt: Which card do you pass to {receiver(places)}?
      say: "{me} passes {passed} to {receiver(places)}"
    - each: players
      do: move passed to receiver(places).hand
  trick:
    - each: clockwise(leader)
      do:
        - choose: card
          from: may_lead if me == leader else may_follow
          prompt: Which card do you play?
          say: "{me} plays {card}"
        - move card to played
        - if: not broken and card.penalty > 0
          then: set broken to true
    - set leader to owner(last(only(trick, led) sorted by it.rank))
    - say: "{leader} takes the trick"
    - move trick to leader.won

winner:
  payoff: 26 - points

invariants:
  one card each in a trick: count(played) <= 1

metrics:
  somebody shot the moon: any(players.shot_the_moon)

help:
  rules:
    Goal: >
      Take as few points as you can. Each heart in the tricks that you win is 1 point, and the queen of spades is 13.
    Passing: >
      First everyone passes {cards_passed} cards to another player. Chance decides the direction, and in one deal out of
      four no cards are passed.
    A trick: >
      The leader plays a card, and the others follow clockwise, in the same suit if they can. The highest card of the
      suit led takes the trick, with aces high, and its player leads the next.
    What you may play: >
      The 2 of clubs opens the first trick, and no points may be played to it. Hearts may not be led until a heart or
      the queen of spades has been played. Both rules give way if you have nothing else.
    Shooting the moon: If you take all 26 points, you score 0 and everyone else scores 26.
    The end: The deal ends after 13 tricks, and the fewest points win. Your final score is 26 less your points.
  attributes:
    rank: The highest rank of the suit led takes the trick. Aces are high.
    penalty: The points for whoever takes this card. Points are bad.
  zones:
    deck: All of it is dealt out.
    hand: Follow the suit led if you can.
    played: This player's card in the present trick.
    won: The cards of the tricks that this player has taken.
  variables:
    leader: Who leads the present trick.
    broken: Whether a heart or the queen of spades has been played, so that hearts may be led.
  scoring:
    points: Penalty points. The fewest win.
    hearts: 1 for each heart taken.
    queen: 13 for the queen of spades.
    moon: Whoever takes all 26 points drops to 0, and the others get 26.
  labels:
    broken: hearts may be led

examples:
  - name: a heart costs 1 and the queen of spades 13
    given:
      p1.won: [hearts 2, hearts A, spades K, clubs 5]
      p2.won: [spades Q, hearts 3]
    expect: [p1.points == 2, p2.points == 14, score(p2) == 12]
  - name: taking every penalty card gives the others 26
    given:
      p3.won: [spades Q, hearts 2, hearts 3, hearts 4, hearts 5, hearts 6, hearts 7, hearts 8, hearts 9, hearts 10,
               hearts J, hearts Q, hearts K, hearts A]
    expect:
      - players.points == [26, 26, 0, 26]
      - winners == [p3]
  - name: the two of clubs leads, and no penalty card may fall on the first trick
    given:
      leader: p1
      p1.hand: [clubs 2, clubs 3, clubs 4, clubs 5, clubs 6, clubs 7, clubs 8, clubs 9, clubs 10, clubs J, clubs Q,
                clubs K, clubs A]
      p2.hand: [spades Q, diamonds 2, hearts 2, hearts 3, hearts 4, hearts 5, hearts 6, hearts 7, hearts 8, hearts 9,
                hearts 10, hearts J, hearts Q]
    start: {at: trick}
    moves:
      - p1: clubs 2
    offered:
      - p2: diamonds 2
    not_offered:
      - p2: spades Q
      - p2: hearts 2
  - name: hearts cannot be led until broken
    given:
      leader: p1
      p1.hand: [hearts 5, spades Q]
    start: {at: trick}
    offered:
      - p1: spades Q
    not_offered:
      - p1: hearts 5
  - name: a player with nothing else may lead a heart, and the next must follow suit
    given:
      leader: p1
      p1.hand: [hearts 5]
      p2.hand: [hearts 9, clubs 4]
    start: {at: trick}
    moves:
      - p1: hearts 5
    not_offered:
      - p2: clubs 4
  - name: the highest card of the suit led takes the trick, and the queen breaks hearts
    given:
      leader: p2
      p1.hand: [clubs 3, clubs 4]
      p2.hand: [clubs 9, diamonds 2]
      p3.hand: [spades Q, spades A]
      p4.hand: [clubs 10, hearts 2]
    start: {at: trick}
    moves:
      - p2: clubs 9
      - p3: spades Q
      - p4: clubs 10
      - p1: clubs 3
    expect: [leader == p4, p4.points == 13, broken]
