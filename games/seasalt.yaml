format: 1
name: Sea Salt & Paper
by: Bruno Cathala and Théo Rivière (Bombyx, 2022)
about: Collect cards, play duos for their effects, and choose the moment to end the round.
players: 2..4

options:
  target: {2: 40, 3: 35, 4: 30}        # by number of players
  call_at: 7                           # the points needed to end a round
  empty_deck_voids_last_chance: true   # false: the final turns go on, and the bet is scored

attributes:
  colour: [dark_blue, light_blue, black, yellow, light_green, white, purple, light_grey, light_orange, pink, orange]
  partner: kind          # the kind this card makes a duo with
  effect: steps          # what that duo does
  set_points: numbers    # what a collection of 1, 2, 3... is worth
  worth: formula         # points, worked out for the holder

cards:
  # Duos
  crab:
    text: Two crabs score 1. Play them to search a pile and take any card from it.
    vary:
      colour: {dark_blue: 2, light_blue: 2, black: 1, yellow: 2, light_green: 1, light_grey: 1}
    partner: crab
    effect:
      - choose: pile
        from: piles where not empty(it)
        prompt: Which pile do you search?
        say: "{me} searches {pile}"
        if_none: end effect
      - choose: found
        from: pile
        prompt: Which card do you take?
      - move found to hand
  boat:
    text: Two boats score 1. Play them to take another turn.
    vary:
      colour: {dark_blue: 2, light_blue: 2, black: 2, yellow: 2}
    partner: boat
    effect: run take_a_card
  fish:
    text: Two fish score 1. Play them to take the top card of the deck.
    vary:
      colour: {dark_blue: 2, light_blue: 1, black: 2, yellow: 1, light_green: 1}
    partner: fish
    effect: move top(deck, 1) to hand
  swimmer:
    text: A swimmer and a shark score 1. Play them to steal a random card.
    vary:
      colour: [dark_blue, light_blue, black, yellow, light_orange]
  shark:
    text: A shark and a swimmer score 1. Play them to steal a random card.
    vary:
      colour: [dark_blue, light_blue, black, light_green, purple]
    partner: swimmer
    effect:
      - choose: victim
        from: others where not it.safe and not empty(it.hand)
        prompt: Whom do you rob?
        say: "{me} robs {victim}"
        if_none: end effect
      - random: loot
        from: victim.hand
      - move loot to hand

  # Collections
  shell:
    text: 1 to 6 shells score 0, 2, 4, 6, 8, 10.
    vary:
      colour: [dark_blue, light_blue, black, yellow, light_green, light_grey]
    set_points: [0, 2, 4, 6, 8, 10]
  octopus:
    text: 1 to 5 octopuses score 0, 3, 6, 9, 12.
    vary:
      colour: [light_blue, yellow, light_green, purple, light_grey]
    set_points: [0, 3, 6, 9, 12]
  penguin:
    text: 1 to 3 penguins score 1, 3, 5.
    vary:
      colour: [purple, light_orange, pink]
    set_points: [1, 3, 5]
  sailor:
    text: Two sailors score 5.
    vary:
      colour: [pink, orange]
    set_points: [0, 5]

  # Mermaids and multipliers
  mermaid:
    text: Scores 1 for each card of your largest colour that no other mermaid counts. Four mermaids win the game.
    colour: white
    copies: 4
  lighthouse:
    text: Scores 1 for each boat.
    colour: purple
    worth: count(held, boat)
  shoal:
    text: Scores 1 for each fish.
    colour: light_grey
    worth: count(held, fish)
  colony:
    text: Scores 2 for each penguin.
    colour: light_green
    worth: 2 * count(held, penguin)
  captain:
    text: Scores 3 for each sailor.
    colour: light_orange
    worth: 3 * count(held, sailor)

zones:
  deck: {visible: nobody}
  piles: {count: 2, visible: top}
  drawn: {per: player, visible: owner}    # the cards a player is choosing between
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}

variables:
  starter: {type: player, quiet: true}
  total: {per: player, start: 0, quiet: true}
  gained: {per: player, start: 0, reset: round, quiet: true}      # what this round adds to the total
  safe: {per: player, start: false, reset: round, quiet: true}    # a shown hand cannot be robbed

define:
  held: hand + played
  colour_sizes: largest_first(count(group) for group in group_by(held, colour))
  colour_bonus: sum(first(colour_sizes, 1))
  leads: hand where it.partner != none
  mates(lead): hand - lead where it.kind == lead.partner

scoring:
  points:
    crabs: count(held, crab) div 2
    boats: count(held, boat) div 2
    fish: count(held, fish) div 2
    sharks: min(count(held, swimmer), count(held, shark))
    collections: sum(ladder(count(group), first(group).set_points) for group in group_by(held, kind))
    multipliers: sum(held.worth)
    mermaids: sum(first(colour_sizes, count(held, mermaid)))

actions:
  take:
    draw two:
      text: Keep one of the deck's top two cards, and put the other on a pile.
      when: not empty(deck)
      quiet: true
      do:
        - deal 2 from deck to drawn
        - choose: kept
          from: drawn
          prompt: Which card do you keep?
          say: "{me} keeps {kept}"
        - move kept to hand
        - if: not empty(drawn)
          then:
            - choose: pile
              from: prefer(piles where empty(it), piles)
              prompt: Where does the other card go?
              quiet: true
            - move drawn to pile
    take from:
      text: Take the top card of a pile.
      with:
        pile: piles where not empty(it)
      quiet: true
      do: move top(pile) to hand
  duo:
    play:
      with:
        lead: leads
        mate: mates(lead)
      unordered: true    # the same two cards are offered once
      do:
        - move lead + mate to played
        - run lead.effect
  call:
    stop:
      text: End the round now. Everyone scores their points.
      when: points >= call_at
      say: "{me} calls STOP"
      do:
        - set starter to left(me)
        - each: clockwise(me)
          do:
            - run lay_open
            - set gained to points
        - end round
    last chance:
      text: Bet that nobody has more points than you after one more turn each.
      when: points >= call_at
      say: "{me} calls LAST CHANCE"
      do:
        - set starter to left(me)
        - run lay_open
        - run check_deck
        - each: others
          do:
            - run turn
            - run lay_open
            - run check_deck
        - let won be points >= max(others.points)
        - if: won
          then: {say: "{me} wins the bet with {points} points"}
          else: {say: "{me} loses the bet, {points} points to {max(others.points)}"}
        - set gained to colour_bonus + (points if won else 0)
        - each: others
          do: set gained to colour_bonus if won else points
        - end round

phases:
  game:
    - random: lucky
      from: players
      say: "{lucky} begins"
    - set starter to lucky
    - repeat:
        - run round
        - each: players
          do:
            - add gained to total
            - say: "{me} scores {gained} (total {total})"
      until: max(players.total) >= target
  round:
    - move all_cards to deck
    - shuffle deck
    - deal 1 from deck to piles
    - turns:
        - run turn
        - run may_call
        - if: empty(deck)
          then: [set starter to left(me), run void_round]
      from: starter
  turn:
    - run take_a_card
    - offer: duo
      times: any
      prompt: Play a duo?
  take_a_card:
    - offer: take
      prompt: Take a card.
      if_none: skip
  may_call:
    - offer: call
      times: 0..1
      prompt: End the round?
  lay_open:
    - reveal hand
    - set safe to true
  check_deck:
    - if: empty(deck) and empty_deck_voids_last_chance
      then: run void_round
  void_round:
    - say: the deck is empty, so nobody scores this round
    - end round

triggers:
  four mermaids:
    after: card enters hand
    when: count(hand, mermaid) == 4
    do:
      - reveal only(hand, mermaid)
      - win me

winner:
  most: [total, gained]

invariants:
  only duos are played: count(played) mod 2 == 0
  four mermaids end the game: count(hand, mermaid) < 4

bots:
  estimate: 8 * (total + gained) + 5 * points + count(held) + count(distinct(held.kind))
  horizon: round

metrics:
  won by mermaids: any(count(player.hand, mermaid) == 4 for player in players)
  winning margin: max(players.total) - min(players.total)

help:
  rules:
    Goal: >
      Reach a total of {target} points over several rounds. The cards in your hand score as well as those that you have
      played, and each says how. Holding all four mermaids wins at once.
    A turn: |
      1. Take a card: draw two, keep one and put the other on a pile, or take the top card of a pile.
      2. Play as many duos as you like for their effects. A duo scores its point whether you play it or not.
      3. With {call_at} points or more, you may end the round by calling STOP or LAST CHANCE.
    Stop: The round ends at once, and everyone adds their points to their total.
    Last chance: >
      You show your hand, and everyone else has one more turn. If nobody then has more points than you, you score your
      points and your colour bonus, and the others only their colour bonus. Otherwise you score only your colour bonus,
      and the others their points. A colour bonus is 1 for each card of the colour of which you have most.
    The end: >
      If the deck runs out, the round ends and nobody scores. The game ends after the round in which a total reaches
      {target}. The highest total wins, and the better last round breaks a tie.
  attributes:
    colour: Counts for mermaids and for the colour bonus after LAST CHANCE.
    partner: The card with which this one makes a duo.
    set_points: What 1, 2, 3... cards of this kind score together.
    worth: The points that this card adds for its holder.
  zones:
    deck: Draw two from here. If it runs out, nobody scores the round.
    piles: Discards. You may take the top card of a pile instead of drawing.
    drawn: The cards that you are choosing between.
    hand: These cards score too. A shark can steal one, until the hand has been shown.
    played: Duos played for their effects. They still score, and cannot be stolen.
  variables:
    total: The points from finished rounds. The game ends when a total reaches {target}.
    gained: What the round adds to the total, once it has ended.
    starter: Who takes the first turn of the round.
    safe: This hand has been shown, and cannot be robbed.
    colour_bonus: The most cards of one colour. It scores after LAST CHANCE.
  scoring:
    points: What the cards in hand and played are worth in this round. With {call_at} you may end it.
    crabs: 1 for each pair of crabs.
    boats: 1 for each pair of boats.
    fish: 1 for each pair of fish.
    sharks: 1 for each shark with a swimmer.
    collections: Shells, octopuses, penguins and sailors, each by the size of the set.
    multipliers: Lighthouse, shoal, colony and captain, for each card of the kind that they name.
    mermaids: Each mermaid scores the cards of one colour, from your largest colour down.

examples:
  # Points
  - name: the deck has 58 cards
    expect: count(deck) == 58
  - name: a pair scores 1, played or not, and a shark is no fish
    given:
      p1.hand: [crab black, crab yellow, crab yellow, fish black, shark purple, swimmer black]
      p1.played: [boat black, boat yellow]
      p2.hand: [fish yellow, shark black]
    expect: [p1.points == 3, p1.points.fish == 0, p2.points == 0]
  - name: shells score 0, 2, 4, 6, 8, 10
    players: 3
    given:
      p1.hand: [shell]
      p2.hand: [shell, shell]
      p3.hand: [shell, shell, shell]
    expect: [p1.points == 0, p2.points == 2, p3.points == 4]
  - name: full collections
    players: 4
    given:
      p1.hand: [shell, shell, shell, shell, shell, shell]
      p2.hand: [octopus, octopus, octopus, octopus, octopus]
      p3.hand: [penguin, penguin, penguin]
      p4.hand: [sailor, sailor]
    expect: [p1.points == 10, p2.points == 12, p3.points == 5, p4.points == 5]
  - name: one penguin scores, one octopus or sailor does not
    given:
      p1.hand: [penguin, octopus, sailor]
      p2.hand: [penguin, penguin, octopus, octopus, octopus]
    expect: [p1.points == 1, p2.points == 9]
  - name: multipliers count played cards too, and never themselves
    players: 4
    given:
      p1.hand: [lighthouse, boat yellow]
      p1.played: [boat black, boat black]
      p2.hand: [shoal, fish]
      p3.hand: [colony, penguin, penguin]
      p4.hand: [captain, sailor]
    expect:
      - p1.points.multipliers == 3
      - p2.points.multipliers == 1
      - p3.points.multipliers == 4
      - p4.points.multipliers == 3
  - name: each mermaid needs a colour of its own, and white is one
    given:
      p1.hand: [mermaid, mermaid, crab black]
    expect: [p1.points == 3, p1.colour_bonus == 2]
  - name: two boats played and two octopuses in hand
    given:
      p1.hand: [octopus, octopus]
      p1.played: [boat black, boat black]
    expect: p1.points == 4

  # Taking a card
  - name: the other card must go to an empty pile
    given:
      deck: [shell black, octopus purple, ...]
      piles[1]: [mermaid]
    start: {at: turn}
    moves:
      - p1: draw two
      - p1: shell black
    offered:
      - p1: piles[2]
    not_offered:
      - p1: piles[1]
  - name: the last card of the deck is kept, and nothing is discarded
    given:
      deck: [shell black]
    start: {at: turn}
    moves:
      - p1: draw two
      - p1: shell black
    offered:
      - p1: done
    expect:
      - has(p1.hand, shell)
      - empty(cards(piles))
  - name: with the deck and both piles empty, the take is skipped
    given:
      deck: []
      p1.hand: [crab black, crab yellow]
    start: {at: turn}
    offered:
      - p1: play crab black, crab yellow
    not_offered:
      - p1: draw two

  # Duos
  - name: a duo whose effect is impossible may be played, and does nothing
    given:
      deck: []
      p1.hand: [crab black, crab yellow, fish black, fish yellow, shark black, swimmer black, boat black, boat yellow]
    start: {at: turn}
    moves:
      - p1: play crab black, crab yellow
      - p1: play fish black, fish yellow
      - p1: play shark black, swimmer black
      - p1: play boat black, boat yellow
    offered:
      - p1: done
    expect: [empty(p1.hand), count(p1.played) == 8]
  - name: an effect cannot be declined, and crabs cannot search an empty pile
    given:
      p1.hand: [crab black, crab yellow]
      piles[1]: [shell black]
    start: {at: duo}
    moves:
      - p1: play crab black, crab yellow
    offered:
      - p1: piles[1]
    not_offered:
      - p1: piles[2]
      - p1: done
  - name: a card just gained may go into another duo
    given:
      deck: [crab yellow, ...]
      p1.hand: [fish black, fish yellow, crab black]
    start: {at: duo}
    moves:
      - p1: play fish black, fish yellow
    offered:
      - p1: play crab black, crab yellow
  - name: boats go back to taking a card, with no call or deck check between
    given:
      deck: []
      piles[1]: [shell black, shell yellow]
      p1.hand: [boat black, boat yellow, octopus, octopus, octopus, octopus]
    start: {at: duo}
    moves:
      - p1: play boat black, boat yellow
    offered:
      - p1: take from piles[1]
    not_offered:
      - p1: stop
      - p1: done
  - name: a pair of boats gives one take, also in a final turn
    given:
      piles[1]: [shell black, shell yellow, shell light_grey]
      p1.hand: [octopus, octopus, octopus, octopus]
      p2.hand: [boat black, boat yellow]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: play boat black, boat yellow
      - p2: take from piles[1]
    not_offered:
      - p2: take from piles[1]
    expect: count(p2.hand, shell) == 2
  - name: crabs may take the lower of two like cards, which leaves the top one
    given:
      p1.hand: [crab black, crab yellow]
      piles[1]: [mermaid, shell black, mermaid]
    start: {at: duo}
    moves:
      - p1: play crab black, crab yellow
      - p1: piles[1]
      - p1: mermaid (2)
    expect: piles[1].kind == [mermaid, shell]
  - name: crabs leave the rest of the pile in order
    given:
      deck: [mermaid, sailor pink, ...]
      piles[1]: [shell black, octopus purple, penguin pink, captain]
      piles[2]: [shoal]
      p1.hand: [crab black, crab yellow, crab dark_blue, crab light_blue, boat black, boat yellow]
    start: {at: duo}
    moves:
      - p1: play crab black, crab yellow
      - p1: piles[1]
      - p1: shell black
      - p1: play crab dark_blue, crab light_blue
      - p1: piles[1]
      - p1: octopus purple
      - p1: play boat black, boat yellow
      - p1: draw two
      - p1: mermaid
      - p1: piles[1]
    expect: piles[1].kind == [sailor, penguin, captain]
  - name: a thief names the victim, and chance picks the card
    given:
      p1.hand: [shark black, swimmer black]
      p2.hand: [mermaid, shell black]
    start: {at: duo}
    chance: {loot: shell black}
    moves:
      - p1: play shark black, swimmer black
      - p1: p2
    expect:
      - p1.hand.kind == [shell]
      - p2.hand.kind == [mermaid]
  - name: shown hands are safe, and those still to take a final turn are not
    players: 4
    given:
      piles[1]: [shell black, shell yellow]
      p1.hand: [octopus, octopus, octopus, octopus]
      p3.hand: [shark black, swimmer black]
      p4.hand: [mermaid]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: done
      - p3: take from piles[1]
      - p3: play shark black, swimmer black
    offered:
      - p3: p4
    not_offered:
      - p3: p1
      - p3: p2

  # Ending a round
  - name: six points are too few to call, whatever the colour bonus
    given:
      p1.hand: [octopus yellow, octopus, octopus, crab yellow]
    start: {at: may_call}
    offered:
      - p1: done
    not_offered:
      - p1: stop
      - p1: last chance
  - name: the rulebook's example, with STOP
    given:
      p1.played: [boat dark_blue, boat yellow]
      p1.hand: [octopus light_grey, octopus yellow, octopus light_blue, crab black]
      p2.played: [fish light_green, fish yellow]
      p2.hand: [shell light_blue, shell light_grey, boat dark_blue, boat light_blue]
    start: {at: may_call}
    moves:
      - p1: stop
    offered:
      - p2: draw two    # the next round starts left of the caller
    expect: [p1.total == 7, p2.total == 4]
  - name: the rulebook's example, with LAST CHANCE won
    given:
      piles[1]: [sailor pink]
      p1.played: [boat dark_blue, boat yellow]
      p1.hand: [octopus light_grey, octopus yellow, octopus light_blue, crab black]
      p2.played: [fish light_green, fish yellow]
      p2.hand: [shell light_blue, shell light_grey, boat dark_blue, boat light_blue]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: done
    expect: [p1.total == 9, p2.total == 2]
  - name: equal points win the bet
    given:
      piles[1]: [crab black]
      p1.hand: [octopus yellow, octopus purple, octopus light_grey, penguin pink]
      p2.hand: [sailor pink, sailor orange, shell black, shell yellow]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: done
    expect: [p1.total == 8, p2.total == 2]
  - name: LAST CHANCE lost
    given:
      piles[1]: [shell light_grey]
      p1.hand: [octopus yellow, octopus purple, octopus light_grey, penguin pink]
      p2.hand: [sailor pink, sailor orange, shell black, shell yellow]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: done
    expect: [p1.total == 1, p2.total == 9]
  - name: an empty deck ends the round, nobody scores, and the next player starts
    players: 3
    given:
      deck: []
      p2.hand: [octopus, octopus, octopus, octopus]
    start: {at: may_call, player: p2}
    moves:
      - p2: done
    offered:
      - p3: draw two
    expect: [p2.total == 0, empty(p2.hand)]
  - name: STOP stands on the turn that empties the deck
    given:
      deck: []
      p1.hand: [octopus, octopus, octopus, octopus]
    start: {at: may_call}
    moves:
      - p1: stop
    expect: p1.total == 9
  - name: LAST CHANCE on an empty deck is void
    given:
      deck: []
      p1.hand: [octopus, octopus, octopus, octopus]
    start: {at: may_call}
    moves:
      - p1: last chance
    offered:
      - p2: draw two
    expect: [p1.total == 0, empty(p1.hand)]
  - name: a final turn that empties the deck voids the round, and the next starts left of the caller
    players: 3
    given:
      deck: [shell black]
      p1.hand: [octopus, octopus, octopus, octopus]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: draw two
      - p2: shell black
      - p2: done
    offered:
      - p2: draw two
    expect: [p1.total == 0, p2.total == 0]
  - name: with the option off, the bet is played out on an empty deck
    options: {empty_deck_voids_last_chance: false}
    given:
      deck: []
      piles[1]: [shell black]
      p1.hand: [octopus, octopus, octopus, octopus]
    start: {at: may_call}
    moves:
      - p1: last chance
      - p2: take from piles[1]
      - p2: done
    offered:
      - p2: draw two
    expect: [p1.total == 10, p2.total == 1]

  # Ending the game
  - name: a tie goes to the better last round
    given:
      p1.hand: [sailor pink, sailor orange, shell black, shell yellow, penguin purple, penguin light_orange]
      p2.hand: [octopus yellow, octopus purple, octopus light_grey, penguin pink]
      p1.total: 31
      p2.total: 34
    start: {at: may_call, player: p2}
    moves:
      - p2: stop
    expect:
      - p1.total == 41 and p2.total == 41
      - over and winners == [p1]
  - name: a tie after that is shared, and four play to 30
    players: 4
    given:
      p1.hand: [sailor pink, sailor orange, shell black, shell yellow]
      p2.hand: [octopus yellow, octopus purple, octopus light_grey, penguin pink]
      p1.total: 23
      p2.total: 23
    start: {at: may_call}
    moves:
      - p1: stop
    expect:
      - over and winners == [p1, p2]
  - name: four mermaids win at once, even by theft and from behind
    given:
      p1.hand: [mermaid, mermaid, mermaid, shark black, swimmer black]
      p2.hand: [mermaid]
      p2.total: 39
    start: {at: duo}
    moves:
      - p1: play shark black, swimmer black
      - p1: p2
    expect:
      - over and winners == [p1]
