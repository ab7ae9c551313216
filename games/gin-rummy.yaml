# One deal, with the rules and payoffs of OpenSpiel's default `gin_rummy`.
format: 1
extends: standard-52
name: Gin Rummy
by: Elwood T. Baker and C. Graham Baker (1909)
about: Draw and discard until your cards fall into sets and runs, then knock before your rival does.
players: 2

options:
  hand_size: 10
  knock_limit: 10
  gin_bonus: 25
  undercut_bonus: 25
  wall: 2           # cards of the deck that are never drawn
  most_takes: 50    # from the pile, at which the deal is abandoned

attributes:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  value: formula

cards:
  clubs: {value: pips(this.rank)}
  diamonds: {value: pips(this.rank)}
  hearts: {value: pips(this.rank)}
  spades: {value: pips(this.rank)}

zones:
  deck: {visible: nobody}
  pile: {visible: top}
  hand: {per: player, visible: owner}
  shown: {per: player, visible: all, quiet: true}
  laid_sets: {per: player, visible: all, quiet: true}
  laid_runs: {per: player, visible: all, quiet: true}

variables:
  refusals: {start: 0, quiet: true}     # of the first upcard
  begun: {start: false, quiet: true}
  upcard: {type: card, quiet: true}     # as the turn began
  takes: {start: 0, quiet: true}
  stalls: {start: 0, quiet: true}       # turns in a row in which the upcard was thrown back
  knocker: {type: player, quiet: true}

define:
  rival: left(me)
  pips(of): min(position(rank, of), 10)
  runs_in(held): run for suit in group_by(held, kind) for run in runs(suit, rank, 3..5)    # a longer run is laid as two
  unmatched(held): sum((held - cards(best_split(groups(held, rank, 3..4) + runs_in(held), value))).value)
  deadwood_after(gone): unmatched(hand + shown - gone)
  deadwood: min(deadwood_after(card) for card in hand) if count(hand) > hand_size else deadwood_after(none)
  # The first test only saves time: no discard is worth more than a king.
  may_knock: deadwood_after(none) <= knock_limit + pips(K) and deadwood <= knock_limit
  may_lay(meld): me != knocker or unmatched(shown - meld) <= knock_limit
  fits_a_run(card): any(card in pair for pair in runs(only(knocker.laid_runs, card.kind) + card, rank, 2))
  left_over: sum(shown.value)
  lead: rival.left_over - left_over
  knock_points: lead + gin_bonus if left_over == 0 else lead - undercut_bonus if lead < 0 else lead

actions:
  pick_up:
    take:
      text: Take the top card of the pile.
      when: begun or refusals < 2
      quiet: true
      do: [move top(pile) to hand, add 1 if begun else 0 to takes]
    draw:
      text: Take the top card of the deck.
      when: begun or refusals == 2
      quiet: true
      do: deal 1 from deck to hand
    pass:
      text: Leave the first upcard.
      when: not begun and refusals < 2
      do: [add 1 to refusals, end turn]
  put_down:
    discard:
      with: {card: hand}
      say: "{me} discards {card}"
      do: [move card to pile, set stalls to stalls + 1 if top(pile) == upcard else 0]
    knock:
      text: Show your hand, discard, and lay your melds.
      when: may_knock
      do: run showdown
  last_chance:
    knock:
      text: Take the top card of the pile, and knock with it.
      when: any(unmatched(hand + top(pile) - card) <= knock_limit for card in hand + top(pile))
      do: [move top(pile) to hand, run showdown]
    pass: {text: Let the deal end in a draw.}
  melding:
    lay run:
      with:
        low: first(run) for run in runs_in(shown)
        high: last(run) for run in runs_in(shown) where first(run) == low and may_lay(run)
      say: "{me} lays a run from {low} to {high}"
      do: move only(shown, low.kind) where it.rank in low.rank..high.rank sorted by it.rank to laid_runs
    lay set:
      text: Lay all your cards of this rank.
      with:
        of: rank where count(shown, it) >= 3 and may_lay(only(shown, it))
      say: "{me} lays {only(shown, of)}"
      do: move only(shown, of) to laid_sets
    lay set without:
      text: Lay the other three cards of this card's rank.
      with:
        card: shown where count(shown, it.rank) == 4 and may_lay(only(shown, it.rank) - it)
      say: "{me} lays {only(shown, card.rank) - card}"
      do: move only(shown, card.rank) - card to laid_sets
    finish:
      text: Count the rest as deadwood.
      when: me != knocker or left_over <= knock_limit
      say: "{me} is left with {left_over}"
      do: end lay_melds
  laying_off:
    lay off:
      with:
        card: shown where fits_a_run(it) or has(knocker.laid_sets, it.rank)
      say: "{me} lays off {card}"
      do: move card to (knocker.laid_runs if fits_a_run(card) else knocker.laid_sets)

phases:
  game:
    - shuffle deck
    - deal hand_size from deck to players.hand
    - deal 1 from deck to pile
    - turns: run turn
      until: stalls == 2
  turn:
    - if: count(deck) <= wall
      then: [{offer: last_chance, prompt: "The deck is used up. Do you knock with {top(pile)}?"}, end game]
    - set upcard to top(pile)
    - {offer: pick_up, prompt: "The pile shows {top(pile)}."}
    - {if: takes == most_takes, then: end game}
    - set begun to true
    - {offer: put_down, prompt: "Which card do you discard?"}
  showdown:
    - set knocker to me
    - move hand to shown
    - say: "{me} shows {cards(shown)}"
    - choose: card
      from: shown where deadwood_after(it) <= knock_limit
      prompt: Which card do you discard?
      say: "{me} discards {card}"
    - move card to pile
    - run lay_melds
    - move rival.hand to rival.shown
    - say: "{rival} shows {cards(rival.shown)}"
    - if: left_over > 0
      then: {offer: laying_off, by: rival, times: any, prompt: "Which cards do you lay off?"}
    - run lay_melds as rival
    - end game
  lay_melds:
    - repeat: {offer: melding, prompt: "Which meld do you lay?"}

winner:
  payoff: 0 if knocker == none else knock_points if me == knocker else -knocker.knock_points

bots:
  estimate: (200 if me == knocker else 0) - deadwood - left_over
  horizon: turn

metrics:
  somebody knocked: knocker != none

help:
  rules:
    Goal: >
      Arrange your {hand_size} cards into melds. A meld is a set of three or four of a rank, or a run of three or more in
      a suit, with aces low. The cards outside melds are your deadwood, and you want as little as you can.
    A turn: |
      1. Take the top card of the pile, or draw from the deck.
      2. Discard a card, or knock.
    The first turn: Each player in turn may take the first upcard. If both pass, the first player draws from the deck.
    Knocking: >
      You may knock if a discard would leave you at most {knock_limit} in deadwood. Show your hand, discard and lay your
      melds; a run of six or more is laid as two. Your rival may then lay off cards that fit your melds, and lays their
      own. With no deadwood you have gin, and nothing may be laid off.
    Scoring: >
      The player with less deadwood wins the difference from the other. Gin earns {gin_bonus} more. A rival who has less
      than the knocker has undercut them, and earns {undercut_bonus} more.
    The end: >
      The deal ends with a knock. With {wall} cards left in the deck, the next player may only knock with the top card of
      the pile, or else it is a draw. It is also a draw if both players in a row throw back the card that they took, or
      when {most_takes} cards have been taken from the pile.
  attributes:
    rank: Sets are of one rank, and runs of ranks that follow one another. Aces are low.
    value: What the card counts as deadwood.
  zones:
    deck: Its last {wall} cards are never drawn.
    pile: The discards. The top one, the upcard, may be taken.
    hand: The cards that this player is arranging.
    shown: After a knock, the cards that this player has not laid. They count as deadwood.
    laid_sets: This player's sets, with any cards laid off on them.
    laid_runs: This player's runs, with any cards laid off on them.
  variables:
    deadwood: The value of the cards outside the best melds, after the best discard if one is due.
    knocker: Who knocked.

examples:
  - name: deadwood is what the best melds leave, with aces low and court cards worth 10
    given:
      p1.hand: [spades 6, spades 7, spades 8, clubs 6, clubs 7, clubs 8, diamonds 8, hearts Q, hearts K, hearts A]
      p2.hand: [diamonds A, diamonds 2, diamonds 3, diamonds 4, diamonds 5, diamonds 6, diamonds 7, clubs J, spades J,
                hearts J]
    expect: [p1.deadwood == 29, p2.deadwood == 0]
  - name: the first upcard is taken or passed, and after two passes the first player must draw
    moves:
      - p1: pass
      - p2: pass
    offered:
      - p1: draw
    not_offered:
      - p1: take
      - p1: pass
    expect: [count(p1.hand) == 10, count(deck) == 31]
  - name: eleven in deadwood is too much to knock
    given:
      begun: true
      pile: [clubs K]
      p1.hand: [spades 2, spades 3, spades 4, spades 5, hearts 9, clubs 9, diamonds 9, spades 9, hearts 5, clubs 6]
    start: {at: turn, player: p1}
    moves:
      - p1: take
    offered:
      - p1: discard clubs K
    not_offered:
      - p1: knock
  - name: a knocker must discard and meld so as to stay within the limit
    given:
      p1.hand: [spades 6, spades 7, spades 8, clubs 6, clubs 7, clubs 8, diamonds 8, hearts 2, clubs 2, spades 2, clubs K]
    start: {at: put_down, player: p1}
    moves:
      - p1: knock
      - p1: clubs K
    offered:
      - p1: lay run spades 6, spades 8
      - p1: lay set 2
    not_offered:
      - p1: lay set 8
      - p1: finish
  - name: cards laid off on a run and a set undercut the knocker
    given:
      knocker: p1
      p1.laid_runs: [spades 8, spades 7, spades 6]
      p1.laid_sets: [hearts 2, clubs 2, spades 2]
      p1.shown: [diamonds 8]
      p2.shown: [spades 9, spades 10, diamonds 2, hearts 3]
    start: {at: laying_off, player: p1}
    moves:
      - p2: lay off spades 9
      - p2: lay off spades 10
      - p2: lay off diamonds 2
      - p2: done
      - p2: finish
    expect: [over, score(p1) == -30, score(p2) == 30]
  - name: gin earns its bonus, and nothing is laid off on it
    given:
      p1.hand: [spades 6, spades 7, spades 8, spades 9, hearts 2, clubs 2, spades 2, diamonds 2, hearts 3, hearts 4,
                clubs K]
      p2.hand: [spades 10, diamonds 4]
    start: {at: put_down, player: p1}
    moves:
      - p1: knock
      - p1: clubs K
      - p1: lay set without hearts 2
      - p1: lay run hearts 2, hearts 4
      - p1: lay run spades 6, spades 9
      - p1: finish
      - p2: finish
    expect: [over, score(p1) == 39]
  - name: with two cards in the deck, a player who cannot knock ends the deal in a draw
    given:
      deck: [clubs 3, clubs 4]
      pile: [clubs K]
      p2.hand: [spades 10, diamonds 9]
    start: {at: turn, player: p2}
    moves:
      - p2: pass
    expect: [over, score(p1) == 0]
  - name: throwing the upcard back twice in a row is a draw
    given:
      begun: true
      pile: [clubs K]
    start: {at: turn, player: p1}
    moves:
      - p1: take
      - p1: discard clubs K
      - p2: take
      - p2: discard clubs K
    expect: [over, score(p1) == 0]
