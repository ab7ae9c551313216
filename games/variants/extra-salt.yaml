format: 1
extends: seasalt
name: "Sea Salt & Paper: Extra Salt"
by: Bruno Cathala and Théo Rivière (Bombyx, 2023)

cards:
  jellyfish:
    text: A jellyfish and a swimmer score 1. Play them, and on their next turn the others only take the deck's top card.
    vary:
      colour: [purple, pink]
    partner: swimmer
    effect:
      - each: others
        do: set stung to true
  lobster:
    text: A lobster and a crab score 1. Play them to keep one of the deck's top five cards.
    colour: black
    partner: crab
    effect:
      - deal 5 from deck to drawn
      - choose: kept
        from: drawn
        prompt: Which card do you keep?
        say: "{me} keeps {kept}"
        if_none: end effect
      - move kept to hand
      - move drawn to deck
      - shuffle deck
  cast:
    text: Scores 1 for each crab.
    colour: light_green
    worth: count(held, crab)
  starfish:
    text: With a duo from your hand, the three score 3 and the duo has no effect.
    vary:
      colour: [dark_blue, light_blue, yellow]
  seahorse:
    text: Counts as one more card of a collection that you have begun.
    colour: white

variables:
  stung: {per: player, start: false, reset: round}

define:
  crab_duos(pile): min(count(pile, crab), (count(pile, crab) + count(pile, lobster)) div 2)
  swimmer_duos(pile): min(count(pile, swimmer), count(pile, shark) + count(pile, jellyfish))
  unplayed_duos: crab_duos(hand) + swimmer_duos(hand) + count(hand, boat) div 2 + count(hand, fish) div 2
  one_more(group): ladder(count(group) + 1, first(group).set_points) - ladder(count(group), first(group).set_points)

scoring:
  points:
    crabs: crab_duos(held)
    sharks: swimmer_duos(held)
    starfish: 2 * (count(played, starfish) + min(count(hand, starfish), unplayed_duos))
    seahorse: max((one_more(group) for group in group_by(held, kind)), 0) if has(held, seahorse) else 0

actions:
  duo:
    play trio:
      with:
        lead: leads
        mate: mates(lead)
        star: only(hand, starfish)
      unordered: true
      say: "{me} plays {lead} and {mate} with {star}"
      do: move lead + mate + star to played

phases:
  turn:
    - if: stung
      then:
        - say: "{me} only gets the top card"
        - move top(deck, 1) to hand
      else: run base
  may_call:
    - if: stung
      then: set stung to false
      else: run base

invariants:
  only duos are played: count(played - only(played, starfish)) mod 2 == 0

help:
  rules:
    Extra Salt: >
      The jellyfish and the lobster make new duos, with a swimmer and a crab. A starfish turns a duo into a trio, which
      scores 3 and has no effect. The seahorse adds one to a collection, and the cast counts crabs.
  variables:
    stung: On their next turn this player only takes the deck's top card.
  scoring:
    crabs: 1 for each crab with another crab or the lobster.
    sharks: 1 for each swimmer with a shark or a jellyfish.
    multipliers: Lighthouse, shoal, colony, captain and cast, for each card of the kind that they name.
    starfish: 2 more for each duo that has a starfish.
    seahorse: What one more card adds to the collection where it adds most.

examples:
  - name: the deck has eight more cards
    expect: count(deck) == 66
  - name: a stung player takes the top card, with no choice, duo or call, for one turn
    given:
      deck: [crab yellow, ...]
      piles[1]: [shell black, shell yellow]
      p1.hand: [jellyfish pink, swimmer black]
      p2.hand: [crab black, octopus, octopus, octopus, octopus]
    start: {at: turn}
    moves:
      - p1: take from piles[1]
      - p1: play jellyfish pink, swimmer black
      - p1: done    # no more duos
      - p1: done    # no call
      - p1: take from piles[1]
      - p1: done
      - p1: done
    offered:
      - p2: draw two
    expect: count(p2.hand, crab) == 2
  - name: a jellyfish never binds its player's own extra turn
    given:
      piles[1]: [shell black]
      p1.hand: [jellyfish pink, swimmer black, boat black, boat yellow]
    start: {at: turn}
    moves:
      - p1: take from piles[1]
      - p1: play jellyfish pink, swimmer black
      - p1: play boat black, boat yellow
    offered:
      - p1: draw two
  - name: a jellyfish binds final turns, and lapses with the round
    given:
      deck: [shell black, ...]
      p1.hand: [octopus, octopus, octopus, octopus]
      p2.stung: true
    start: {at: may_call}
    moves:
      - p1: last chance
    offered:
      - p2: draw two
    expect: [p1.total == 10, p2.total == 1, not p2.stung]
  - name: a lobster keeps one of the top five cards
    given:
      deck: [shell black, shell yellow, octopus purple, penguin pink, captain, mermaid]
      p1.hand: [lobster, crab black]
    start: {at: duo}
    moves:
      - p1: play lobster, crab black
    offered:
      - p1: captain
    not_offered:
      - p1: mermaid
  - name: a lobster looks at all there are, and returns the rest
    given:
      deck: [shell black, captain]
      p1.hand: [lobster, crab black]
    start: {at: duo}
    moves:
      - p1: play lobster, crab black
      - p1: captain
    expect:
      - deck.kind == [shell]
      - p1.hand.kind == [captain]
  - name: neither the cast nor the lobster is a crab
    given:
      p1.hand: [cast, lobster, crab black]
    expect: [p1.points.multipliers == 1, p1.points.crabs == 1]
  - name: a trio scores 3, and its duo has no effect
    given:
      p1.hand: [fish black, fish yellow, starfish yellow]
    start: {at: duo}
    moves:
      - p1: play trio fish black, fish yellow, starfish yellow
    expect: [p1.points == 3, empty(p1.hand)]
  - name: a starfish in hand needs an unplayed pair of its own
    players: 3
    given:
      p1.hand: [fish black, fish yellow, starfish yellow]
      p2.hand: [starfish dark_blue]
      p2.played: [fish dark_blue, fish dark_blue]
    expect: [p1.points == 3, p2.points == 1]
  - name: two starfish cannot share a pair
    given:
      p1.hand: [fish black, fish yellow, starfish yellow, starfish dark_blue]
    expect: p1.points == 3
  - name: a seahorse completes a collection, but not for the captain
    given:
      p1.hand: [sailor, seahorse, captain]
    expect: p1.points == 8
  - name: a seahorse needs a real card, and never goes past the top of the table
    given:
      p1.hand: [seahorse, penguin, penguin, penguin]
    expect: p1.points == 5
  - name: a seahorse is white, but no mermaid
    given:
      p1.hand: [mermaid, mermaid, mermaid]
      piles[1]: [seahorse]
    start: {at: turn}
    moves:
      - p1: take from piles[1]
    expect: [not over, p1.colour_bonus == 4]
