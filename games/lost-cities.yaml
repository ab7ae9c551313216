# The base game of five colours, in our own words.
format: 1
name: Lost Cities
by: Reiner Knizia (1999)
about: Lay rising cards in five colours. Each expedition that you begin costs 20, so begin only those that will pay.
players: 2

options:
  rounds: 3
  hand_size: 8
  cost: 20             # of an expedition that has been begun
  long_expedition: 8   # cards, wagers included
  long_bonus: 20

attributes:
  colour: [yellow, blue, white, green, red]
  value: number

cards:
  wager:
    text: Lay it before any number of its colour. That expedition counts once more, gain or loss.
    vary: {colour: all}
    copies: 3
  stage:
    vary: {colour: all, value: 2..10}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  expeditions: {per: [player, colour], visible: all, spread: down}
  piles: {per: colour, visible: top}

variables:
  round: {start: 0, quiet: true}
  total: {per: player, start: 0, quiet: true}
  starter: {type: player, quiet: true}
  dropped: {type: colour, reset: turn, quiet: true}

define:
  playable: hand where it.value >= max(top(expeditions[it.colour], 1).value, 0)
  profit(laid): 0 if empty(laid) else (sum(laid.value) - cost) * (1 + count(laid, wager))
  worth(laid): profit(laid) + (long_bonus if count(laid) >= long_expedition else 0)
  # For bots: an expedition will also get the cards in hand that fit it, while there are turns left to lay them.
  hoped(laid): worth(laid + only(playable, top(laid).colour)) if count(deck) > hand_size else worth(cards(laid))

scoring:
  points:
    yellow: worth(expeditions[yellow])
    blue: worth(expeditions[blue])
    white: worth(expeditions[white])
    green: worth(expeditions[green])
    red: worth(expeditions[red])

actions:
  lay:
    play:
      text: Add it to your expedition of its colour.
      with: {card: playable}
      say: "{me} plays {card}"
      do: move card to expeditions[card.colour]
    discard:
      text: Put it on the pile of its colour.
      with: {card: hand}
      say: "{me} discards {card}"
      do:
        - move card to piles[card.colour]
        - set dropped to card.colour
  refill:
    draw:
      text: Take the top card of the deck.
      quiet: true
      do: deal 1 from deck to hand
    take:
      text: Take the top card of this pile.
      with:
        pile: colour where it != dropped and not empty(piles[it])
      quiet: true
      do: move top(piles[pile]) to hand

phases:
  game:
    - random: lucky
      from: players
      say: "{lucky} begins"
    - set starter to lucky
    - repeat: run round
      until: round >= rounds
  round:
    - add 1 to round
    - move all_cards to deck
    - shuffle deck
    - deal hand_size from deck to players.hand
    - turns: run turn
      from: starter
      until: empty(deck)
    - each: players
      do:
        - add points to total
        - say: "{me} scores {points}, and has {total}"
    - set starter to last(clockwise(starter) sorted by it.total)
  turn:
    - offer: lay
      prompt: Which card do you play or discard?
    - offer: refill
      prompt: Where do you draw from?

winner:
  most: total

invariants:
  expeditions rise: all(laid.value == largest_first(laid.value) for laid in expeditions)

bots:
  estimate: total if empty(deck) else total + sum(hoped(laid) for laid in expeditions where not empty(laid))
  horizon: round

metrics:
  expeditions begun in the last round: count(expeditions where not empty(it))

help:
  rules:
    Goal: Have the most points after {rounds} rounds, from expeditions that earn more than they cost.
    A turn: |
      You hold {hand_size} cards.
      1. Play a card to your expedition of its colour, or discard it to the pile of its colour.
      2. Draw the top card of the deck or of a pile. You may not take back the card that you have just discarded.
    Expeditions: >
      Each number must be higher than the one before, and gaps are allowed. Wagers may be laid only before the first
      number.
    Scoring: >
      An expedition with any card in it scores its numbers less {cost}, which may be a loss. One wager doubles that, two
      treble it and three make it fourfold. An expedition of {long_expedition} or more cards then gains {long_bonus}.
    The end: >
      A round ends as the last card of the deck is drawn. Whoever has more points so far begins the next. After the last
      round the higher total wins.
  attributes:
    colour: The expedition, and the pile, that the card belongs to.
    value: What the card adds to its expedition. It must be higher than the card before it.
  zones:
    deck: The round ends when it runs out.
    hand: Cards left here at the end of a round count for nothing.
    expeditions: This player's cards of one colour, in rising order.
    piles: Discards of one colour. Either player may take the top card.
  variables:
    round: The round being played, of {rounds}.
    total: This player's points from finished rounds.
  scoring:
    points: What the expeditions would score if the round ended now.
    yellow: The numbers less {cost}, multiplied for wagers, and any bonus for length.
    blue: As for yellow.
    white: As for yellow.
    green: As for yellow.
    red: As for yellow.

examples:
  - name: there are nine numbers and three wagers in each of five colours
    expect:
      - count(deck) == 60
      - all(count(deck, wager, each) == 3 and only(deck, stage, each).value == (2..10) for each in colour)
  - name: each player is dealt eight cards
    start: {at: game}
    expect: [count(p1.hand) == 8, count(p2.hand) == 8, count(deck) == 44]
  - name: an expedition costs 20, wagers multiply a gain or a loss, and one not begun costs nothing
    given:
      p1.expeditions[yellow]: [stage yellow 10, stage yellow 8, stage yellow 5]
      p1.expeditions[white]: [wager white]
      p1.expeditions[green]: [stage green 7, stage green 5, stage green 3, wager green]
      p2.expeditions[blue]: [stage blue 10, stage blue 9, stage blue 4, wager blue, wager blue, wager blue]
    expect:
      - "[p1.points.yellow, p1.points.blue, p1.points.white, p1.points.green] == [3, 0, -40, -10]"
      - p2.points == 12
  - name: eight cards, wagers included, gain 20 that is not multiplied
    given:
      p1.expeditions[red]: [stage red 10, stage red 8, stage red 7, stage red 5, stage red 3, stage red 2, wager red,
                            wager red]
      p2.expeditions[blue]: [stage blue 10, stage blue 8, stage blue 7, stage blue 5, stage blue 3, stage blue 2,
                             wager blue]
    expect: [p1.points == 65, p2.points == 30]
  - name: numbers must rise, a wager cannot follow one, and any card may be discarded
    given:
      p1.expeditions[red]: [stage red 5]
      p1.expeditions[blue]: [wager blue]
      p2.expeditions[red]: [stage red 10]
      p1.hand: [stage red 4, stage red 9, wager red, wager blue]
    start: {at: turn, player: p1}
    offered:
      - p1: play stage red 9
      - p1: play wager blue
      - p1: discard stage red 4
    not_offered:
      - p1: play stage red 4
      - p1: play wager red
  - name: a turn is a card laid, and only then a card drawn, and then the rival's
    given:
      p1.hand: [stage red 4]
      p2.hand: [stage green 2]
    start: {at: turn, player: p1}
    moves:
      - p1: play stage red 4
      - p1: draw
    offered:
      - p2: play stage green 2
    not_offered:
      - p2: draw
    expect: [count(p1.hand) == 1, "p1.expeditions[red].value == [4]"]
  - name: a discard cannot be taken back at once, and an empty pile gives nothing
    given:
      p1.hand: [stage red 4]
      piles[blue]: [stage blue 7]
    start: {at: turn, player: p1}
    moves:
      - p1: discard stage red 4
    offered:
      - p1: draw
      - p1: take blue
    not_offered:
      - p1: take red
      - p1: take green
  - name: the rival may take a discard, and only the top one
    given:
      p1.hand: [stage red 4]
      p2.hand: [stage green 2]
      piles[red]: [stage red 9]
    start: {at: turn, player: p1}
    moves:
      - p1: discard stage red 4
      - p1: draw
      - p2: play stage green 2
      - p2: take red
    expect:
      - p2.hand.value == [4]
      - piles[red].value == [9]
  - name: the last card of the deck ends the round, and the player ahead begins the next
    given:
      round: 1
      starter: p2
      deck: [stage blue 2]
      p1.hand: [stage red 4]
      p2.total: 5
    start: {at: turn, player: p1}
    chance: {deck: [wager red, wager blue]}
    moves:
      - p1: play stage red 4
      - p1: draw
    offered:
      - p2: play wager blue
    expect:
      - players.total == [-16, 5]
      - round == 2
  - name: the higher total wins after three rounds
    given:
      round: 3
      starter: p1
      deck: [stage blue 2]
      p1.hand: [stage red 4]
      p1.total: 30
      p2.total: 15
    start: {at: turn, player: p1}
    moves:
      - p1: play stage red 4
      - p1: draw
    expect:
      - over
      - winners == [p2]
