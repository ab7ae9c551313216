# The second edition's base set, in our own words.
format: 1
name: Dominion
by: Donald X. Vaccarino (2008, second edition 2016)
about: Buy cards to build a deck that buys more, and turn to provinces in time.
players: 2..4

options:
  # A shorter list is filled up at random, so `--set kingdom=[]` gives a random kingdom.
  kingdom: [cellar, market, merchant, militia, mine, moat, remodel, smithy, village, workshop]
  kingdom_piles: 10
  victory_cards: {2: 8, 3: 12}
  hand_size: 5

attributes:
  type: [action, treasure, victory]
  also: type         # for a card of two types
  cost: number
  draws: number      # what playing the card gives, before its effect
  actions: number
  buys: number
  coins: number
  attack: flag
  points: formula
  effect: steps

cards:
  copper:
    type: treasure
    cost: 0
    coins: 1
    batches:
      - {copies: 7, starts_in: players.deck}
      - {copies: 60 - 7 * count(players), starts_in: supply}
  silver: {type: treasure, cost: 3, coins: 2, copies: 40, starts_in: supply}
  gold: {type: treasure, cost: 6, coins: 3, copies: 30, starts_in: supply}
  estate:
    type: victory
    cost: 2
    points: 1
    batches:
      - {copies: 3, starts_in: players.deck}
      - {copies: victory_cards, starts_in: supply}
  duchy: {type: victory, cost: 5, points: 3, copies: victory_cards, starts_in: supply}
  province: {type: victory, cost: 8, points: 6, copies: victory_cards, starts_in: supply}
  curse: {cost: 0, points: -1, copies: 10 * count(players) - 10, starts_in: supply}

  cellar:
    <<: &action {type: action, copies: 10}
    cost: 2
    actions: 1
    text: +1 action. Discard any number of cards, then draw as many.
    effect:
      - {choose: unwanted, from: hand, count: any, prompt: "Discard which cards?"}
      - move unwanted to discard
      - run draw(count(unwanted), hand)
  chapel:
    <<: *action
    cost: 2
    text: Trash up to four cards from your hand.
    effect:
      - {choose: unwanted, from: hand, count: 0..4, prompt: "Trash which cards?"}
      - move unwanted to trash
  moat:
    <<: *action
    cost: 2
    draws: 2
    text: +2 cards. When another player plays an attack, you may show this from your hand, and it passes you by.
    abilities:
      block with: {in: hand, action: answer, do: set safe to true}

  harbinger:
    <<: *action
    cost: 3
    draws: 1
    actions: 1
    text: +1 card, +1 action. You may put a card from your discard pile onto your deck.
    effect:
      - {choose: wanted, from: discard, count: 0..1, prompt: "Put which card onto your deck?"}
      - move wanted to deck
  merchant:
    <<: *action
    cost: 3
    draws: 1
    actions: 1
    text: +1 card, +1 action. The first silver that you play this turn gives +1 coin.
    effect: add 1 to promised
    abilities:
      deal:
        in: played
        after: my purchases starts
        when: has(played, silver)
        do: [add promised to coins, set promised to 0]
  vassal:
    <<: *action
    cost: 3
    coins: 2
    text: +2 coins. Discard the top card of your deck. If it is an action card, you may play it.
    effect:
      - run draw(1, aside)
      - {choose: found, from: "typed(aside, action)", count: 0..1, prompt: "Play it?"}
      - move aside - found to discard
      - {if: not empty(found), then: [move found to played, run resolve(top(played))]}
  village: {<<: *action, cost: 3, draws: 1, actions: 2, text: "+1 card, +2 actions."}
  workshop: {<<: *action, cost: 3, text: Gain a card that costs up to 4., effect: "run gain(for_sale(4), discard)"}

  bureaucrat:
    <<: *action
    cost: 4
    attack: true
    text: >
      Gain a silver onto your deck. Each other player shows a victory card from their hand and puts it onto their deck,
      or shows a hand that has none.
    effect:
      - run hand_out(silver, deck)
      - {each: victims, do: {offer: inspection, prompt: The bureaucrat wants a victory card.}}
  gardens:
    type: victory
    copies: victory_cards
    cost: 4
    text: Worth 1 point for every full ten cards that you own.
    points: count(owned) div 10
  militia:
    <<: *action
    cost: 4
    coins: 2
    attack: true
    text: +2 coins. Each other player discards down to three cards.
    effect: {each: victims, do: run discard(count(hand) - 3)}
  moneylender:
    <<: *action
    cost: 4
    text: You may trash a copper from your hand for +3 coins.
    effect:
      - {choose: lent, from: hand where it.kind == copper, count: 0..1, prompt: "Trash a copper for 3 coins?"}
      - move lent to trash
      - add 3 * count(lent) to coins
  poacher:
    <<: *action
    cost: 4
    draws: 1
    actions: 1
    coins: 1
    text: +1 card, +1 action, +1 coin. Discard a card for each empty supply pile.
    effect: run discard(empty_piles)
  remodel:
    <<: *action
    cost: 4
    text: Trash a card from your hand, and gain one that costs up to 2 more.
    effect:
      - {choose: old, from: hand, count: 1, if_none: skip, prompt: "Trash which card?"}
      - move old to trash
      - {for: card in old, do: "run gain(for_sale(card.cost + 2), discard)"}
  smithy: {<<: *action, cost: 4, draws: 3, text: +3 cards.}
  throne_room:
    <<: *action
    cost: 4
    text: You may play an action card from your hand twice.
    effect:
      - {choose: crowned, from: "typed(hand, action)", count: 0..1, prompt: "Play which card twice?"}
      - move crowned to played
      - {for: card in crowned, do: [run resolve(card), run resolve(card)]}

  bandit:
    <<: *action
    cost: 5
    attack: true
    text: >
      Gain a gold. Each other player shows the top two cards of their deck, trashes a treasure among them that is not a
      copper, and discards the rest.
    effect:
      - run hand_out(gold, discard)
      - each: victims
        do:
          - run draw(2, aside)
          - choose: loot
            from: typed(aside, treasure) where it.kind != copper
            count: 1
            if_none: skip
            prompt: Trash which treasure for the bandit?
          - [move loot to trash, move aside to discard]
  council_room:
    <<: *action
    cost: 5
    draws: 4
    buys: 1
    text: +4 cards, +1 buy. Each other player draws a card.
    effect: {each: others, do: "run draw(1, hand)"}
  festival: {<<: *action, cost: 5, actions: 2, buys: 1, coins: 2, text: "+2 actions, +1 buy, +2 coins."}
  laboratory: {<<: *action, cost: 5, draws: 2, actions: 1, text: "+2 cards, +1 action."}
  library:
    <<: *action
    cost: 5
    text: Draw until you hold seven cards. You may set aside action cards as you draw them, to discard afterwards.
    effect:
      - while: count(hand) < 7 and count(deck) + count(discard) > 0
        repeat:
          - run draw(1, drawn)
          - {choose: skipped, from: "typed(drawn, action)", count: 0..1, prompt: "Set it aside?"}
          - [move skipped to aside, move drawn to hand]
      - move aside to discard
  market:
    <<: *action
    cost: 5
    draws: 1
    actions: 1
    buys: 1
    coins: 1
    text: +1 card, +1 action, +1 buy, +1 coin.
  mine:
    <<: *action
    cost: 5
    text: You may trash a treasure from your hand, and gain to your hand a treasure that costs up to 3 more.
    effect:
      - {choose: old, from: "typed(hand, treasure)", count: 0..1, prompt: "Trash which treasure?"}
      - move old to trash
      - {for: card in old, do: "run gain(typed(for_sale(card.cost + 3), treasure), hand)"}
  sentry:
    <<: *action
    cost: 5
    draws: 1
    actions: 1
    text: +1 card, +1 action. Look at the top two cards of your deck. Trash or discard any, and put the rest back.
    effect:
      - run draw(2, drawn)
      - {choose: trashed, from: drawn, count: any, prompt: "Trash which cards?"}
      - move trashed to trash
      - {choose: discarded, from: drawn, count: any, prompt: "Discard which cards?"}
      - move discarded to discard
      - {choose: lower, from: drawn, count: count(drawn) div 2, prompt: "Which goes back first?", quiet: true}
      - [move lower to deck, move drawn to deck]
  witch:
    <<: *action
    cost: 5
    draws: 2
    attack: true
    text: +2 cards. Each other player gains a curse.
    effect: {each: victims, do: "run hand_out(curse, discard)"}

  artisan:
    <<: *action
    cost: 6
    text: Gain to your hand a card that costs up to 5. Then put a card from your hand onto your deck.
    effect:
      - run gain(for_sale(5), hand)
      - {choose: kept, from: hand, count: 1, if_none: skip, prompt: "Put which card onto your deck?"}
      - move kept to deck

zones:
  box: {visible: nobody}
  supply: {per: kind, visible: all}
  trash: {visible: all}
  deck: {per: player, visible: nobody, quiet: true}
  hand: {per: player, visible: owner}
  drawn: {per: player, visible: owner}
  aside: {per: player, visible: all}
  played: {per: player, visible: all}
  discard: {per: player, visible: top, quiet: true}

variables:
  actions: {start: 1, reset: turn, quiet: true}
  buys: {start: 1, reset: turn, quiet: true}
  coins: {start: 0, reset: turn, quiet: true}
  promised: {start: 0, reset: turn, quiet: true}
  safe: {per: player, start: false, reset: resolve, quiet: true}
  turns_taken: {per: player, start: 0, quiet: true}
  piles: {start: 0, quiet: true}

define:
  typed(cards, wanted): cards where it.type == wanted or it.also == wanted
  stocked: supply where not empty(it)
  empty_piles: piles - count(stocked)
  for_sale(price): (top(pile) for pile in stocked) where it.cost <= price
  victims: others where not it.safe
  owned: deck + hand + drawn + aside + played + discard

scoring:
  points:
    victory cards: sum((owned where it.kind != curse).points)
    curses: sum(only(owned, curse).points)

actions:
  action:
    play:
      with: {card: "typed(hand, action)"}
      do: [subtract 1 from actions, move card to played, run resolve(card)]
  purchase:
    buy:
      with: {card: for_sale(coins)}
      do: [subtract 1 from buys, subtract card.cost from coins, "run receive(card, discard)"]
  answer:
  inspection:
    put back:
      with: {card: "typed(hand, victory)"}
      do: [reveal card, move card to deck]
    show hand: {when: "empty(typed(hand, victory))", quiet: true, do: reveal hand}

setup:
  - random: extra
    from: distinct(box.kind) - kingdom
    count: kingdom_piles - count(kingdom)
  - move box where it.kind in kingdom + extra to supply[it.kind]
  - set piles to count(stocked)
  - each: players
    do: [shuffle deck, deal hand_size from deck to hand]

phases:
  game:
    - turns: run turn
      until: empty(supply[province]) or empty_piles >= 3
    - {each: players, do: [move hand to aside, reveal owned - aside]}    # so that everyone can count the points
  turn:
    - add 1 to turns_taken
    - {offer: action, times: any, while: actions > 0, prompt: "Play an action card?"}
    - move typed(hand, treasure) to played
    - add sum(typed(played, treasure).coins) to coins
    - run purchases
    - run clean_up
  purchases:
    offer: purchase
    times: any
    while: buys > 0
    prompt: "Buy a card? Coins: {coins}. Buys: {buys}."
  clean_up:
    - move played + hand to discard
    - run draw(hand_size, hand)
  resolve(card):
    - if: card.attack
      then: {react: answer, while: not safe, prompt: "Block the attack?"}
    - run draw(card.draws, hand)
    - [add card.actions to actions, add card.buys to buys, add card.coins to coins]
    - run card.effect
  draw(n, zone):
    - let short be n - count(deck)
    - deal n from deck to zone
    - if: short > 0 and not empty(discard)
      then: [move discard to deck, shuffle deck, deal short from deck to zone]
  discard(n):
    - {choose: unwanted, from: hand, count: "max(0, min(n, count(hand)))", prompt: "Discard which cards?"}
    - move unwanted to discard
  gain(cards, zone):
    - {choose: gained, from: cards, count: 1, if_none: skip, prompt: "Gain which card?"}
    - {for: card in gained, do: "run receive(card, zone)"}
  hand_out(wanted, zone): {for: "card in top(supply[wanted], 1)", do: "run receive(card, zone)"}
  receive(card, zone): move card to zone    # every card that is bought or gained

winner:
  most: points
  fewest: turns_taken

metrics:
  ended on provinces: empty(supply[province])

help:
  rules:
    Goal: Own the most points when the game ends. Everyone begins with seven coppers and three estates, shuffled.
    A turn: >
      First you may play one action card, and more if cards give you further actions. Then all the treasures in your
      hand are played for coins. You may buy one card, and more if cards give you further buys. What you buy or gain
      goes to your discard pile. Last, discard your hand and all that you played, and draw {hand_size} cards.
    Drawing: When your deck runs out and you need a card, your discard pile is shuffled to make a new one.
    Attacks: Before an attack is carried out, each other player is asked whether they block it with a moat.
    The end: >
      The game ends after a turn in which the provinces run out, or any three supply piles are empty. Every card that
      you own counts. In a tie, the player who took fewer turns wins.
  attributes:
    type: Action cards are played for their text, treasures give coins, and victory cards give points at the end.
    also: A second type that the card has.
    cost: The coins that it takes to buy this card.
    draws: Cards that you draw when you play it.
    actions: Further action cards that you may play this turn.
    buys: Further cards that you may buy this turn.
    coins: Coins that you may spend this turn.
    attack: It harms the other players, unless they show a moat.
    points: What the card is worth at the end.
  zones:
    box: The kingdom cards that are not in this game.
    supply: The cards that can be bought or gained.
    trash: Cards that are out of the game.
    deck: You draw from here.
    hand: What you can play this turn.
    drawn: Cards that you are looking at.
    aside: Cards that are shown or set aside for a moment.
    played: What this player has played this turn.
    discard: It becomes the new deck when that runs out.
  variables:
    actions: Action cards that can still be played this turn.
    buys: Cards that can still be bought this turn.
    coins: What is left to spend this turn.
    empty_piles: The game ends at three.
  scoring:
    victory cards: Estates give 1, duchies 3, provinces 6, and gardens 1 for every ten cards.
    curses: Each costs 1.

examples:
  - name: two players get the first-game kingdom, eight of each victory card and ten curses
    start: {at: game}
    expect:
      - piles == 17 and count(supply[smithy]) == 10 and empty(supply[witch])
      - "[count(supply[copper]), count(supply[province]), count(supply[curse])] == [46, 8, 10]"
      - count(p1.hand) == 5 and count(p1.owned, copper) == 7 and count(p2.owned, estate) == 3
  - name: a short list of kingdom cards is filled up at random
    players: 4
    options: {kingdom: [gardens, witch]}
    start: {at: game}
    expect: [piles == 17, "count(supply[gardens]) == 12", "count(supply[witch]) == 10", "count(supply[curse]) == 30"]
  - name: a merchant played twice gives two coins, for the first silver alone
    given: {p1.hand: [throne_room, merchant, silver, silver], p1.deck: [estate, estate]}
    start: {at: turn, player: p1}
    moves: [p1: play throne_room, p1: merchant, p1: done]
    expect: coins == 6
  - name: a moat keeps off an attack, and a player without one is asked too
    players: 3
    given: {p1.hand: [witch], p2.hand: [moat], p3.hand: [copper]}
    start: {at: turn, player: p1}
    moves: [p1: play witch, p2: block with moat, p3: done]
    expect: [empty(p2.discard), "has(p3.discard, curse)", "has(p2.hand, moat)"]
  - name: the last curse goes to the attacker's left
    players: 3
    given: {p2.hand: [witch], "supply[curse]": [curse]}
    start: {at: turn, player: p2}
    moves: [p2: play witch, p3: done, p1: done]
    expect: [count(p3.discard) == 1, empty(p1.discard)]
  - name: a bandit's victim picks the treasure to lose
    given: {p1.hand: [bandit], p2.deck: [silver, gold]}
    start: {at: turn, player: p1}
    moves: [p1: play bandit, p2: done, p2: gold]
    expect: ["has(trash, gold)", "has(p2.discard, silver)", "has(p1.discard, gold)"]
  - name: a library discards what was set aside, though the cards ran out
    given: {p1.hand: [library], p1.deck: [village, copper]}
    start: {at: turn, player: p1}
    moves: [p1: play library, p1: village, p1: done]
    expect: ["has(p1.discard, village)", coins == 1]
  - name: gardens count every card owned, rounding down
    given:
      p1.deck: [gardens, gardens, curse, copper, copper, copper, copper, copper, copper, copper, estate]
    expect: p1.points == 2
  - name: a tie goes to the player who took fewer turns
    given: {p1.hand: [gold, gold, gold], p1.deck: [], p2.deck: [province], "supply[province]": [province]}
    start: {at: turn, player: p1}
    moves: [p1: done, p1: buy province]
    expect: [over, "winners == [p2]"]
