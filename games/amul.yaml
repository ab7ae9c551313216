# The rules are Amul's. THE CARDS ARE A STAND-IN DECK of this project's own, not the printed ones.
# docs/games.md shows an owner of the game how to enter the real cards.
format: 1
name: Amul
by: Remo Conzadori and Stefano Negro (Lautapelit.fi, 2019)
about: Played with a stand-in deck. The cards are this project's own, not the printed ones.
players: 3..8

options:
  rounds: 9
  hand_size: 6
  market_cards: {3: 1, 4: 2, 5: 3}    # from the deck each round, by number of players
  order_points: 6
  majority_points: [8, 4, 2, 0]
  late_military: false                # true: strength sets the order only once everyone has held First Pick
  shuffled_offers: false              # true: nobody learns who put which card in the market

attributes:
  colour: [yellow, blue, purple, red, green, orange]
  symbol: [table_only, hand_only, both]    # played to the table, or kept in hand to the end
  arab: number
  mongol: number
  trade: number
  gift: number
  swords: number
  letter: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]
  worth: formula         # what each copy scores
  set_points: numbers    # what 1, 2, 3... copies score together
  wants: kinds           # the goods that an order asks for
  effect: steps

cards:
  # Objects. `copies` goes by number of players: 51, 74, 97, 111, 125 or 139 cards in the deck.
  jewels:
    text: A set of 1 to 5 scores 3, 7, 12, 18, 25.
    colour: yellow
    symbol: hand_only
    gift: 1
    set_points: [3, 7, 12, 18, 25]
    copies: {3: 5, 4: 6, 5: 8, 7: 9, 8: 10}
  carpet:
    text: Scores 2.
    colour: yellow
    symbol: both
    arab: 1
    gift: 1
    worth: 2
    batches: [{copies: {3: 4, 4: 5, 5: 7, 7: 8, 8: 9}}, {starts_in: palace, copies: {3: 0, 5: 1, 7: 2}}]
  yurt:
    text: Scores 1 for each red card that you and your neighbours have.
    colour: yellow
    symbol: table_only
    mongol: 1
    worth: count(table + next_door, red)
    copies: {3: 2, 4: 4, 5: 5, 7: 6}
  jade:
    text: Scores 8 if you have all six colours.
    colour: yellow
    symbol: hand_only
    gift: 1
    worth: 8 if all(has(table, shade) for shade in colour) else 0
    copies: {3: 0, 6: 3, 7: 4, 8: 5}

  # Resources
  spice:
    text: A set of 1 to 5 scores 2, 6, 11, 17, 24.
    colour: blue
    symbol: table_only
    trade: 1
    set_points: [2, 6, 11, 17, 24]
    batches: [{copies: {3: 5, 4: 7, 5: 9, 6: 10, 7: 11, 8: 12}}, {starts_in: palace, copies: {3: 1, 6: 2}}]
  silver:
    text: Scores 3.
    colour: blue
    symbol: both
    trade: 1
    worth: 3
    batches: [{copies: {3: 4, 4: 5, 5: 6, 6: 7, 7: 8, 8: 9}}, {starts_in: palace, copies: {3: 1, 7: 2}}]
  silk:
    text: Scores 4.
    colour: blue
    symbol: table_only
    trade: 1
    worth: 4
    batches: [{copies: {3: 4, 4: 5, 5: 6, 6: 7, 8: 8}}, {starts_in: palace, copies: {3: 1, 8: 2}}]
  tea:
    text: A set of 1 to 4 scores 1, 9, 10, 18.
    colour: blue
    symbol: both
    trade: 1
    set_points: [1, 9, 10, 18]
    batches: [{copies: {3: 0, 4: 4, 5: 6, 7: 7, 8: 8}}, {starts_in: palace, copies: {3: 0, 4: 1, 6: 2}}]

  # Merchants
  arab_trader:
    text: Scores 1 for each of your Arab symbols, this too.
    colour: purple
    symbol: table_only
    arab: 1
    worth: arab_symbols
    copies: {3: 1, 4: 2, 6: 3}
  mongol_trader:
    text: Scores 1 for each of your Mongol symbols, this too.
    colour: purple
    symbol: table_only
    mongol: 1
    worth: mongol_symbols
    copies: {3: 1, 4: 2, 6: 3}
  pedlar:
    text: Scores 1 for each of your trade symbols.
    colour: purple
    symbol: both
    worth: sum(table.trade)
    copies: {3: 1, 5: 2, 7: 3}
  innkeeper:
    text: Scores 1 for each orange card that your neighbours have.
    colour: purple
    symbol: table_only
    worth: count(next_door, orange)
    copies: {3: 1, 4: 2, 5: 3, 8: 4}
  broker:
    text: Take 1 card from the bazaar. Scores 4.
    colour: purple
    symbol: table_only
    effect: run take(1, bazaar)
    worth: 4
    batches: [{copies: {3: 4, 6: 5}}, {starts_in: palace, min_players: 4}]
  wholesaler:
    text: Take 0-2 cards from the bazaar.
    colour: purple
    symbol: table_only
    effect: run take(2, bazaar)
    copies: {3: 0, 5: 1, 8: 2}

  # Military
  rider:
    text: Scores 2.
    colour: red
    symbol: table_only
    swords: 2
    mongol: 1
    worth: 2
    batches: [{letter: A}, {letter: D}, {letter: G, min_players: 4}, {letter: J, min_players: 5},
              {letter: M, min_players: 7}, {letter: P, starts_in: palace}]
  guard:
    text: Scores 2.
    colour: red
    symbol: table_only
    swords: 1
    arab: 1
    worth: 2
    batches: [{letter: B}, {letter: E}, {letter: H, min_players: 4}, {letter: K, min_players: 5},
              {letter: N, min_players: 7}, {letter: Q, starts_in: palace}]
  sword:
    text: Scores 3.
    colour: red
    symbol: both
    swords: 1
    worth: 3
    batches: [{letter: C}, {letter: F}, {letter: I, min_players: 4}, {letter: L, min_players: 5},
              {letter: O, min_players: 8}]

  # Characters
  envoy:
    text: Take 1 card from the palace.
    colour: green
    symbol: table_only
    mongol: 1
    effect: run take(1, palace)
    copies: {3: 2, 5: 3, 6: 4, 8: 5}
  vizier:
    text: Take 0-2 cards from the palace. Scores -2.
    colour: green
    symbol: table_only
    arab: 1
    effect: run take(2, palace)
    worth: -2
    copies: {3: 1, 4: 2, 7: 3}
  princess:
    text: Scores 2 for each of your gift symbols.
    colour: green
    symbol: hand_only
    worth: 2 * sum(table.gift)
    copies: {3: 1, 4: 2, 5: 3, 6: 4}
  monk:
    text: Scores 7 if you end with no swords.
    colour: green
    symbol: hand_only
    worth: 7 if strength == 0 else 0
    copies: {3: 1, 4: 2, 6: 3, 7: 4}

  # Camels
  camel:
    text: A set of 1 to 5 scores 3, 7, 11, 16, 22.
    colour: orange
    symbol: table_only
    set_points: [3, 7, 11, 16, 22]
    batches: [{copies: {3: 5, 4: 6, 5: 8, 6: 9, 7: 10, 8: 12}}, {starts_in: palace, copies: {3: 1, 5: 2, 8: 3}}]
  lead_camel:
    text: Scores 8 if nobody has more orange cards than you, otherwise 2.
    colour: orange
    symbol: both
    worth: 8 if all(count(rival.table, orange) <= count(table, orange) for rival in others) else 2
    copies: {3: 1, 4: 2, 6: 3, 8: 4}
  white_camel:
    text: Each scores 9, 6, 4 or 3 if all tables hold 1, 2, 3 or 4+.
    colour: orange
    symbol: hand_only
    worth: ladder(count(cards(players.table), white_camel), [9, 6, 4, 3])
    copies: {3: 2, 5: 4, 7: 5}

  # Orders, one for each player
  feast: {starts_in: bazaar, wants: [spice, spice, spice], text: An order for 3 spice.}
  dowry: {starts_in: bazaar, wants: [jewels, jewels, silver], text: An order for 2 jewels and 1 silver.}
  banquet: {starts_in: bazaar, wants: [carpet, silver, jewels], text: "An order for a carpet, silver and jewels."}
  tea_house: {starts_in: bazaar, min_players: 4, wants: [tea, tea, carpet], text: An order for 2 tea and a carpet.}
  ransom: {starts_in: bazaar, min_players: 5, wants: [jewels, jewels, jewels], text: An order for 3 jewels.}
  tribute: {starts_in: bazaar, min_players: 6, wants: [silk, tea, silver], text: "An order for silk, tea and silver."}
  festival: {starts_in: bazaar, min_players: 7, wants: [spice, spice, silk], text: An order for 2 spice and 1 silk.}
  wedding: {starts_in: bazaar, min_players: 8, wants: [jewels, jewels, silk], text: An order for 2 jewels and 1 silk.}

zones:
  deck: {visible: nobody}
  market: {visible: all}
  palace: {visible: all}
  bazaar: {visible: all}
  hand: {per: player, visible: owner}
  table: {per: player, visible: all, quiet: true}
  offer_pile: {visible: nobody}    # used only with `shuffled_offers`
  box: {visible: nobody}

variables:
  round: {start: 0, quiet: true}
  first_pick: {type: player, start: p1}

define:
  strength: sum(table.swords)
  earliest_letter: min((table where it.swords > 0).letter)
  armed: players where it.strength > 0 and (round > count(players) or not late_military)
  pick_order: (armed sorted by [-it.strength, it.earliest_letter]) + (clockwise(first_pick) - armed)
  next_door: left(me).table + right(me).table
  keepers: hand where it.symbol != table_only
  arab_symbols: sum(table.arab)
  mongol_symbols: sum(table.mongol)
  value(pile): sum(pile.worth) + sum(ladder(count(group), first(group).set_points) for group in group_by(pile, kind))
  filled(order): all(count(table, good) >= count(order.wants where it == good) for good in order.wants)
  # Counting everyone with at least as many gives tied players the lowest place that they span.
  majority(mine, everyones): ladder(count(everyones where it >= mine), majority_points) if mine > 0 else 0

scoring:
  points:
    yellow: value(only(table, yellow))
    blue: value(only(table, blue))
    purple: value(only(table, purple))
    red: value(only(table, red))
    green: value(only(table, green))
    orange: value(only(table, orange))
    orders: order_points * count(table where not empty(it.wants) and filled(it))
    arabs: majority(arab_symbols, players.arab_symbols)
    mongols: majority(mongol_symbols, players.mongol_symbols)

phases:
  game:
    - shuffle deck
    - deal hand_size - 1 from deck to players.hand
    - {random: lucky, from: players, quiet: true}
    - set first_pick to lucky
    - repeat: run round
      until: round >= rounds
    - each: players
      do: [reveal keepers, move keepers to table]
  round:
    - add 1 to round
    - each: players
      do: deal hand_size - count(hand) from deck to hand
    - deal market_cards from deck to market
    - run sell
    - run buy
    - run play
    - move market to box
    - set first_pick to left(first_pick)
  sell:
    - choose: sold
      by: players
      from: hand
      prompt: Which card do you put in the market?
    - each: players
      do: move sold to (offer_pile if shuffled_offers else market)
    - if: shuffled_offers
      then: [shuffle offer_pile, move offer_pile to market]
  buy:
    - each: pick_order
      do:
        - choose: bought
          from: market
          prompt: Which card do you take from the market?
        - move bought to hand
  play:
    - choose: played
      by: players
      from: hand
      prompt: Which card do you play? A hand-only card goes to the box.
      say: "{me} plays {played}"
    - each: players
      do:
        - move played to table
        - if: played.symbol == hand_only
          then: move played to box
    - each: pick_order where it.played in it.table
      do: run played.effect
  take(most, source):
    - choose: taken
      from: source
      count: 0..most
      prompt: You may take up to {most} from {source}.
      say: "{me} takes {taken} from {source}"
    - move taken to table

winner:
  most: [points, strength]

invariants:
  hand-only cards reach the table only at the end: not has(table, hand_only)
  no hand is over the limit: count(hand) <= hand_size

bots:
  estimate: 2 * points + value(table + (hand if round < 8 else keepers)) - value(table) + arab_symbols + mongol_symbols

metrics:
  cards left in the palace: count(palace)
  orders left in the bazaar: count(bazaar)

help:
  rules:
    Goal: >
      Have the most points after {rounds} rounds. They come from the cards that you play to your table, the cards that
      you keep in hand to the end, filled orders, and the Arab and Mongol majorities.
    A round: |
      1. Everyone draws up to {hand_size} cards, and the deck adds {market_cards} to the market.
      2. Sell: everyone at once puts a card from their hand in the market. No money changes hands.
      3. Buy: in pick order, everyone takes a card from the market into their hand. It may be the one they sold.
      4. Play: everyone at once plays a card from their hand to their table. A hand-only card is thrown away instead.
      5. In pick order, the cards just played that say "Take" fetch cards from the palace or bazaar to your table. Neither is ever refilled.
      6. What is left in the market is thrown into the box, and the first pick marker moves to the next player.
    Pick order: >
      Players with swords on their table pick first, the most swords before the rest. Between equals, the earliest
      letter on any of their cards goes first. Players without swords follow clockwise, beginning at the first pick
      marker.
    Table or hand: >
      A table-only card scores only if you play it. A hand-only card scores only if it is still in your hand at the
      end. A card marked "table or hand" scores either way. You must play a card every round, so you keep at most one
      less than a full hand.
    Orders: >
      An order scores {order_points} if it is on your table at the end, together with all the cards that it names, its goods.
      Orders lie in the bazaar, and you get one by playing a card that takes from there, such as a broker. The goods
      still score for themselves, and one good may serve several orders.
    Majorities: >
      The Arab symbols on each table are counted, and the places from the most down score {majority_points}. Tied
      players all get the lowest of the places that they share, and a player without any gets nothing. Mongol symbols
      score in the same way.
    The end: >
      After round {rounds}, all but the table-only cards in your hand are laid on your table, where they count like any
      other, swords and symbols included. The most points win, and the most swords break a tie.
  attributes:
    colour: The card's family, and the row of the score pad in which it scores. Some cards count colours.
    symbol: The card's first label, such as "hand only". It says whether the card scores when played or when kept.
    arab: Arab symbols. Those on your table count towards the Arab majority.
    mongol: Mongol symbols. Those on your table count towards the Mongol majority.
    trade: Trade symbols. They score only with a pedlar.
    gift: Gift symbols. They score only with a princess.
    swords: Military strength, which red cards have. The most swords on the table pick first, and win a tie at the end.
    letter: Between players with equal swords, the earliest letter picks first.
    worth: The points that each copy scores, as its text says.
    set_points: What 1, 2, 3... cards of this very name score together. Any beyond the list add nothing.
    wants: The goods that must be on your table at the end for this order to score {order_points}.
  values:
    table_only: Scores only if you play it. Left in your hand at the end, it is worth nothing.
    hand_only: Keep it in your hand to the end, when it joins your table and scores. Played, it is thrown away.
    both: Scores whether you play it or keep it in your hand to the end.
  zones:
    deck: Hands and the market are filled from here each round.
    market: Everyone sells a card here, and then buys one, in pick order. The rest are thrown away.
    palace: Only a card that says so, such as an envoy, takes these. They go straight to your table, and are not replaced.
    bazaar: Orders, worth {order_points} each when filled. Only a card that says so, such as a broker, takes these. They go straight to your table.
    hand: Cards to sell or play. At the end, all but the table-only cards join your table.
    table: The cards that score for this player. The players before and after are their neighbours.
    offer_pile: Used only in a variant that hides who sold what. Sold cards are shuffled here.
    box: Cards that were thrown away. They never return.
  variables:
    round: The game ends after round {rounds}.
    pick_order: Who buys first, second and so on. The most swords lead, and the rest follow from the first pick marker.
    first_pick: Who has the first pick marker. It counts only among the players without swords, who pick last.
    strength: The swords on this player's table. They set the pick order, and break a tie at the end.
    arab_symbols: The Arab symbols on this player's table. By rank, they score {majority_points}.
    mongol_symbols: The Mongol symbols on this player's table. By rank, they score {majority_points}.
  scoring:
    points: Only the tables so far. Cards kept in hand are added at the end.
    yellow: The yellow cards on your table, each scoring as its text says.
    blue: The blue cards on your table, each scoring as its text says.
    purple: The purple cards on your table, each scoring as its text says.
    red: The red cards on your table, each scoring as its text says.
    green: The green cards on your table, each scoring as its text says.
    orange: The orange cards on your table, each scoring as its text says.
    orders: Each order on your table scores {order_points} if all its goods are there too.
    arabs: By rank in Arab symbols, {majority_points}. Tied players get the lowest of the places that they share.
    mongols: By rank in Mongol symbols, {majority_points}. Tied players get the lowest of the places that they share.
  labels:
    both: table or hand
    first_pick: marker
    strength: swords

examples:
  # Set-up
  - name: three players use 51 market cards, 6 in the palace and 3 in the bazaar
    expect: [count(deck) == 51, count(palace) == 6, count(bazaar) == 3]
  - name: eight players use 139, 16 and 8
    players: 8
    expect: [count(deck) == 139, count(palace) == 16, count(bazaar) == 8]
  - name: no two cards share a letter
    players: 8
    expect: count(distinct((all_cards where it.swords > 0).letter)) == count(all_cards where it.swords > 0)
  - name: the first round begins with six cards each, and two in a four-player market
    players: 4
    start: {at: game}
    expect:
      - all(count(player.hand) == 6 for player in players)
      - count(market) == 2

  # Pick order
  - name: without strength, the order runs clockwise from First Pick
    players: 4
    given: {first_pick: p3}
    expect: pick_order == [p3, p4, p1, p2]
  - name: the strongest pick first, and the rest follow from First Pick
    players: 5
    given:
      first_pick: p4
      p2.table: [guard B]
      p5.table: [rider D, guard E]
    expect: pick_order == [p5, p2, p4, p1, p3]
  - name: equal strength goes to the earliest letter on any of a player's cards
    given:
      p2.table: [rider D]
      p3.table: [sword F, guard B]
    expect: pick_order == [p3, p2, p1]

  # A round
  - name: a player may buy back the card they sold
    given:
      p1.hand: [spice]
      p2.hand: [silk]
      p3.hand: [camel]
    start: {at: sell}
    moves:
      - p3: camel
      - p1: spice
      - p2: silk
      - p1: spice
    offered:
      - p2: camel
    expect: p1.hand.kind == [spice]
  - name: a hand-only card goes to the box, the market is cleared, and First Pick moves left
    given:
      round: 1
      market: [silk]
      p1.hand: [jewels]
      p2.hand: [silver]
      p3.hand: [camel]
    start: {at: play}
    moves:
      - p1: jewels
      - p2: silver
      - p3: camel
    expect:
      - empty(p1.table) and has(p2.table, silver) and has(p3.table, camel)
      - has(box, jewels) and has(box, silk)
      - first_pick == p2 and round == 2
  - name: effects follow the pick order, and may be declined
    given:
      p1.hand: [envoy]
      p2.hand: [silver]
      p3.hand: [broker]
      p3.table: [sword C]
    start: {at: play}
    moves:
      - p1: envoy
      - p2: silver
      - p3: broker
      - p3: feast
    offered:
      - p1: spice
      - p1: done
    expect: has(p3.table, feast)
  - name: the order for effects is worked out once, and a card taken does not fire its own
    players: 4
    given:
      palace: [broker, rider P, silk]
      p1.hand: [vizier]
      p2.hand: [envoy]
      p3.hand: [envoy]
      p4.hand: [camel]
    start: {at: play}
    moves:
      - p1: vizier
      - p2: envoy
      - p3: envoy
      - p4: camel
      - p1: broker
      - p1: rider P
      - p2: silk
    not_offered:
      - p1: feast
    expect: [count(p1.table) == 3, count(bazaar) == 4]

  # Scoring
  - name: a set scores once, by its size
    given:
      p1.table: [spice, spice, spice]
    expect: p1.points.blue == ladder(3, top(p1.table).set_points)
  - name: an innkeeper counts both neighbours, and nobody else
    players: 4
    given:
      p1.table: [innkeeper, camel]
      p2.table: [silk]
      p3.table: [camel, camel]
      p4.table: [innkeeper]
    expect: [p1.points.purple == 0, p4.points.purple > 0]
  - name: a monk scores all or nothing
    players: 4
    given:
      p1.table: [monk]
      p2.table: [monk, sword C]
    expect: [p1.points.green > 0, p2.points.green == 0]
  - name: one good may serve several orders
    given:
      p1.table: [dowry, banquet, silver, jewels, jewels, carpet]
    expect: p1.points.orders == 12
  - name: an order that names a good twice needs two
    given:
      p1.table: [dowry, jewels, silver]
    expect: p1.points.orders == 0
  - name: Arab symbols 3, 3, 3, 1 score 2, 2, 2, 0
    players: 4
    given:
      p1.table: [carpet, carpet, carpet]
      p2.table: [guard, guard, guard]
      p3.table: [arab_trader, arab_trader, vizier]
      p4.table: [carpet]
    expect: (player.points.arabs for player in players) == [2, 2, 2, 0]
  - name: Arab symbols 4, 4, 2, 0 score 4, 4, 2, 0
    players: 4
    given:
      p1.table: [carpet, carpet, carpet, carpet]
      p2.table: [guard, guard, guard, vizier]
      p3.table: [arab_trader, arab_trader]
    expect: (player.points.arabs for player in players) == [4, 4, 2, 0]
  - name: Mongol symbols 5, 2, 2, 1 score 8, 2, 2, 0
    players: 4
    given:
      p1.table: [yurt, yurt, yurt, yurt, rider]
      p2.table: [envoy, envoy]
      p3.table: [mongol_trader, mongol_trader]
      p4.table: [rider]
    expect: (player.points.mongols for player in players) == [8, 2, 2, 0]
  - name: Mongol symbols 2, 0, 0 score 8, 0, 0
    given:
      p1.table: [yurt, yurt]
    expect: (player.points.mongols for player in players) == [8, 0, 0]

  # The end
  - name: cards with the hand symbol are laid down after round nine, and the rest are worth nothing
    given:
      round: 9
      p1.hand: [camel, jewels, silver, spice]
      p2.hand: [camel]
      p3.hand: [camel]
    start: {at: play}
    moves:
      - p1: camel
      - p2: camel
      - p3: camel
    expect:
      - over and has(p1.table, jewels) and has(p1.table, silver)
      - p1.hand.kind == [spice]
  - name: a tie goes to strength, counting cards laid down from the hand
    given:
      round: 9
      p1.hand: [jewels, silver]
      p2.hand: [jewels, sword C]
      p3.hand: [jewels]
    start: {at: play}
    moves:
      - p1: jewels
      - p2: jewels
      - p3: jewels
    expect:
      - p1.points == p2.points
      - over and winners == [p2]
  - name: a tie after that is shared
    given:
      p1.table: [silk]
      p3.table: [silk]
    expect: winners == [p1, p3]
