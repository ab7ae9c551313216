# The 108-card game, in our own words.
format: 1
name: Sushi Go!
by: Phil Walker-Harding (2013)
about: Keep a card and pass the rest. Make the best meal in each of three rounds, and leave room for pudding.
players: 2..5

options:
  rounds: 3
  hand_size: {2: 10, 3: 9, 4: 8, 5: 7}

attributes:
  rolls: number
  nigiri: number    # a nigiri's points

cards:
  tempura: {copies: 14, text: Two score 5.}
  sashimi: {copies: 14, text: Three score 10.}
  dumpling: {copies: 14, text: "1 to 5 score 1, 3, 6, 10, 15."}
  maki:
    text: The most rolls score 6, and the second most 3.
    vary:
      rolls: {1: 6, 2: 12, 3: 8}
  egg: {copies: 5, nigiri: 1, text: A nigiri. Scores 1.}
  salmon: {copies: 10, nigiri: 2, text: A nigiri. Scores 2.}
  squid: {copies: 5, nigiri: 3, text: A nigiri. Scores 3.}
  wasabi: {copies: 6, text: Triples your next nigiri.}
  chopsticks: {copies: 4, text: "On a later turn, keep two cards and pass these on."}
  pudding: {copies: 10, text: "After the last round, the most score 6 and the fewest lose 6."}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner, quiet: true}
  passed: {per: player, visible: owner, quiet: true}    # a hand on its way to this player
  table: {per: player, visible: all, quiet: true}
  dipped: {per: player, visible: all, quiet: true}      # nigiri on wasabi
  desserts: {per: player, visible: all, quiet: true}
  discards: {visible: nobody, quiet: true}

variables:
  round: {start: 0, quiet: true}
  eaten: {per: player, start: 0, quiet: true}    # the points of earlier rounds

define:
  most_picks: 2 if has(table, chopsticks) and count(hand) > 1 else 1
  maki_rolls: sum(table.rolls)
  puddings: count(desserts)
  # Tied players split a prize, rounding down, and a tie for first leaves no second prize.
  prize(prizes, mine, everyones):
    ladder(count(everyones where it > mine) + 1, prizes) div count(everyones where it == mine)
  most_puddings: prize([6, 0], puddings, players.puddings)
  fewest_puddings: prize([6, 0], -puddings, (-player.puddings for player in players)) if count(players) > 2 else 0

scoring:
  points:
    earlier_rounds: eaten
    tempura: 5 * (count(table, tempura) div 2)
    sashimi: 10 * (count(table, sashimi) div 3)
    dumplings: ladder(count(table, dumpling), [1, 3, 6, 10, 15])
    nigiri: sum(table.nigiri) + 3 * sum(dipped.nigiri)
    maki: prize([6, 3, 0], maki_rolls, players.maki_rolls) if maki_rolls > 0 else 0
    puddings: most_puddings - fewest_puddings if any(rival.puddings != puddings for rival in others) else 0

phases:
  game:
    - shuffle deck
    - repeat: run round
      until: round >= rounds
  round:
    - add 1 to round
    - each: players
      do: set eaten to points - points.puddings
    - move cards(players.table) + cards(players.dipped) to discards
    - deal hand_size from deck to players.hand
    - repeat: run turn
      until: empty(p1.hand)
    - each: players
      do: {say: "{me} has {points - points.puddings} points, before puddings"}
  turn:
    - choose: kept
      by: players
      from: hand
      count: 1..most_picks
      prompt: Which card do you keep?
      quiet: true
    - each: players
      do:
        - if: count(kept) == 2
          then:
            - say: "{me} uses chopsticks"
            - move first(only(table, chopsticks)) to hand
        - for: card in kept
          do: run serve(card)
        - move hand to left(me).passed
    - each: players
      do: move passed to hand
    - if: not empty(p1.hand)
      then: {say: the hands pass to the left}
  serve(card):
    - if: card.nigiri > 0 and count(table, wasabi) > count(dipped)
      then:
        - move card to dipped
        - say: "{me} keeps {card}, on wasabi"
      else:
        - move card to (desserts if card.kind == pudding else table)
        - say: "{me} keeps {card}"

winner:
  most: [points, puddings]

invariants:
  all hands are the same size: count(hand) == count(left(me).hand)
  one nigiri on each wasabi: count(dipped) <= count(table, wasabi)

bots:
  estimate: 2 * points + 4 * (count(table, tempura) mod 2) + 5 * (count(table, sashimi) mod 3)
    + 6 * (count(table, wasabi) - count(dipped))
  horizon: round

help:
  rules:
    Goal: Have the most points after {rounds} rounds. Each card says how it scores.
    A turn: >
      Everyone keeps one card of their hand at once, and passes the rest to the left. A round begins with {hand_size}
      cards each, and ends when all are gone.
    Wasabi and chopsticks: >
      Your next nigiri goes on your wasabi and scores triple. With chopsticks on your table you may keep two cards in
      one turn, and the chopsticks go back into the hand that you pass.
    The end of a round: >
      The most maki rolls score 6 and the second most 3. Tied players split a prize, and a tie for first leaves no
      second prize. Then all cards but the puddings are cleared away.
    The end: >
      The most puddings score 6, and with three or more players the fewest lose 6. The most points win, and the most
      puddings break a tie.
  attributes:
    rolls: Maki rolls. The most in a round score 6, and the second most 3.
    nigiri: The points for this nigiri, tripled on wasabi.
  zones:
    deck: Each round's hands are dealt from here.
    hand: Keep one card, and pass the rest to the left.
    passed: A hand on its way to this player.
    table: The cards that this player has kept in this round.
    dipped: Nigiri on wasabi, which score triple.
    desserts: Puddings. They stay for the whole game, and score at the end.
    discards: The cards of earlier rounds.
  variables:
    round: The game ends after round {rounds}.
    eaten: The points of earlier rounds.
    maki_rolls: The rolls on this player's maki cards in this round.
    puddings: This player's puddings. They score at the end, and break a tie.
  scoring:
    earlier_rounds: The points of the rounds already finished.
    tempura: 5 for each pair.
    sashimi: 10 for each set of three.
    dumplings: 1, 3, 6, 10 or 15, for one to five or more.
    nigiri: Each nigiri's points, tripled on wasabi.
    maki: 6 for the most rolls and 3 for the second most, split between tied players.
    puddings: 6 for the most and, with three or more players, -6 for the fewest. Only the final standing counts.

examples:
  - name: the deck has 108 cards
    expect: count(deck) == 108
  - name: only complete sets of tempura and sashimi score
    given:
      p1.table: [tempura, tempura, tempura, sashimi, sashimi]
      p2.table: [sashimi, sashimi, sashimi, dumpling, dumpling, dumpling]
    expect: players.points == [5, 16]
  - name: hands pass to the left
    players: 3
    given:
      p1.hand: [egg, squid]
      p2.hand: [egg, salmon]
      p3.hand: [egg, wasabi]
    start: {at: turn}
    moves:
      - p1: egg
      - p2: egg
      - p3: egg
    expect: cards(players.hand).kind == [wasabi, squid, salmon]
  - name: wasabi triples the next nigiri, not an earlier one
    given:
      p1.table: [wasabi]
      p2.table: [squid]
      p1.hand: [squid, egg]
      p2.hand: [wasabi, egg]
    start: {at: turn}
    moves:
      - p1: squid
      - p2: wasabi
    expect: players.points == [9, 3]
  - name: chopsticks keep two cards, in the order chosen, and are passed on
    given:
      p1.table: [chopsticks]
      p1.hand: [wasabi, salmon, tempura]
      p2.hand: [egg, egg, egg]
    start: {at: turn}
    moves:
      - p1: wasabi
      - p1: salmon
      - p2: egg
    expect:
      - p1.points == 6
      - has(p2.hand, chopsticks) and not has(p1.table, chopsticks)
  - name: a tie for the most rolls splits 6 and leaves no second prize
    players: 3
    given:
      p1.table: [maki 3]
      p2.table: [maki 1, maki 2]
      p3.table: [maki 2]
    expect: players.points == [3, 3, 0]
  - name: a tie for second splits 3, rounding down, and no rolls score nothing
    players: 4
    given:
      p1.table: [maki 3]
      p2.table: [maki 2]
      p3.table: [maki 2]
    expect: players.points == [6, 1, 1, 0]
  - name: the most puddings score 6, and the fewest split a loss of 6
    players: 4
    given:
      p1.desserts: [pudding, pudding, pudding]
      p2.desserts: [pudding]
    expect: players.points == [6, 0, -3, -3]
  - name: with two players nobody loses points for puddings, which also break a tie
    given:
      p1.desserts: [pudding]
      p2.eaten: 6
    expect:
      - players.points == [6, 6]
      - winners == [p1]
