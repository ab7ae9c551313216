# One deal for two partnerships, with the payoffs of OpenSpiel's `spades`.
format: 1
extends: standard-52
name: Spades
by: Traditional
about: Bid for the tricks that you will take, and take them together with the partner opposite. Spades are trumps.
players: 4
teams: 2

options:
  spades_break: true    # once one has been played, spades may be led; if false, only by a player with nothing else
  nil_points: 100
  bag_limit: 10
  bag_penalty: 100

cards:
  spades:
    text: A trump, which beats every card of the other suits.

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}
  won: {per: player, visible: all, quiet: true}

variables:
  bid: {per: player, start: 0, quiet: true}
  leader: {type: player, quiet: true}
  broken: {start: false, quiet: true}

define:
  trick: cards(players.played)
  led: top(leader.played).kind
  may_lead: prefer(hand where broken or it.kind != spades, hand)
  may_follow: prefer(only(hand, led), hand)
  tricks: count(won) div 4
  promised: sum(team(me).bid)
  overtricks: sum(team(me).tricks) - promised
  nil_result: 0 if bid > 0 else nil_points if tricks == 0 else -nil_points

scoring:
  points:
    contract: 10 * promised if overtricks >= 0 else -10 * promised
    bags: max(overtricks, 0) - (bag_penalty if overtricks >= bag_limit else 0)
    nils: sum(team(me).nil_result)

phases:
  game:
    - shuffle deck
    - deal 13 from deck to players.hand
    - each: players
      do:
        - choose: number
          from: 0..13 - promised
          prompt: How many tricks do you bid? 0 is nil.
          say: "{me} bids {number}"
        - set bid to number
    - set leader to p1
    - repeat: run trick
      until: empty(leader.hand)
  trick:
    - each: clockwise(leader)
      do:
        - choose: card
          from: may_lead if me == leader else may_follow
          prompt: Which card do you play?
          say: "{me} plays {card}"
        - move card to played
    - if: spades_break and has(trick, spades)
      then: set broken to true
    - set leader to owner(last(prefer(only(trick, spades), only(trick, led)) sorted by it.rank))
    - say: "{leader} takes the trick"
    - move trick to leader.won

winner:
  most: points

invariants:
  partners bid 13 at most: promised <= 13

bots:
  estimate: points - left(me).points

metrics:
  the contract was made: overtricks >= 0

help:
  rules:
    Goal: With the partner opposite, take at least as many tricks as the two of you bid, and score more than the others.
    Bidding: >
      Everyone in turn bids a number of tricks. Partners' bids are added up, and may not pass 13. A bid of 0 is nil: a
      promise to take no trick yourself.
    A trick: >
      The first player leads. The others follow clockwise, in the same suit if they can. The highest spade takes the
      trick, or else the highest card of the suit led, and its player leads the next. A spade may not be led until one
      has been played, unless you have nothing else.
    Scoring: >
      Partners who make their bid score 10 for each trick bid, and 1 for each further trick, or bag. {bag_limit} bags cost
      {bag_penalty}. Partners who fall short lose 10 for each trick bid. A nil wins or loses {nil_points} besides.
    The end: The deal ends after 13 tricks, and the partners with more points win.
  attributes:
    rank: The highest rank takes the trick. Aces are high.
  zones:
    deck: All of it is dealt out.
    hand: Follow the suit led if you can.
    played: This player's card in the present trick.
    won: The cards of the tricks that this player has taken.
  variables:
    bid: The tricks that this player has promised. 0 is nil.
    tricks: The tricks that this player has taken.
    leader: Who leads the present trick.
    broken: Whether a spade has been played, so that spades may be led.
  scoring:
    points: What this player's partnership would score if the deal ended now.
    contract: 10 for each trick bid, won if the partners have taken that many and lost if not.
    bags: 1 for each trick over the bid, less {bag_penalty} for {bag_limit} of them.
    nils: "{nil_points} won or lost for each nil."
  labels:
    broken: spades may be led

examples:
  - name: partners may not bid more than 13 together
    moves:
      - p1: 9
      - p2: 0
    offered:
      - p3: 4
      - p3: 0
    not_offered:
      - p3: 5
  - name: a made bid scores 10 a trick and 1 a bag, and a failed one loses 10 a trick
    given:
      p1.bid: 1
      p3.bid: 1
      p2.bid: 2
      p4.bid: 1
      p1.won: [clubs 2, clubs 3, clubs 4, clubs 5, clubs 6, clubs 7, clubs 8, clubs 9, clubs 10, clubs J, clubs Q, clubs K]
      p2.won: [hearts 2, hearts 3, hearts 4, hearts 5]
    expect:
      - players.points == [21, -30, 21, -30]
      - winners == [p1, p3]
  - name: a nil wins or loses 100, and its tricks still count for the partner
    given:
      p3.bid: 1
      p4.bid: 1
      p1.won: [clubs 2, clubs 3, clubs 4, clubs 5]
      p4.won: [hearts 2, hearts 3, hearts 4, hearts 5]
    expect: [p1.points == -90, p2.points == 110]
  - name: too many bags cost 100
    options: {bag_limit: 1}
    given:
      p1.bid: 1
      p1.won: [clubs 2, clubs 3, clubs 4, clubs 5, clubs 6, clubs 7, clubs 8, clubs 9]
    expect: p1.points.bags == -99
  - name: a spade cannot be led until one has been played
    given:
      leader: p1
      p1.hand: [spades A, clubs 2]
    start: {at: trick}
    offered:
      - p1: clubs 2
    not_offered:
      - p1: spades A
  - name: a player must follow suit
    given:
      leader: p1
      p1.hand: [clubs 2]
      p2.hand: [clubs 3, spades 2]
    start: {at: trick}
    moves:
      - p1: clubs 2
    not_offered:
      - p2: spades 2
  - name: the lowest spade beats the ace of the suit led, and spades may then be led
    given:
      leader: p1
      p1.hand: [clubs A, clubs 2]
      p2.hand: [hearts A, hearts 2]
      p3.hand: [spades 2, spades 3, diamonds 2]
      p4.hand: [clubs K, clubs 3]
    start: {at: trick}
    moves: [clubs A, hearts A, spades 2, clubs K]
    offered:
      - p3: spades 3
    expect: p3.tricks == 1
