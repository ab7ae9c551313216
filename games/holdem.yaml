# One hand of limit Texas hold'em, as in OpenSpiel's `universal_poker`. Nobody runs out of chips.
format: 1
extends: standard-52
name: Limit hold'em
by: Traditional
about: Two cards each and five on the board. Bet on who can make the best five, or make the others fold.
players: 2..9

options:
  small_blind: 1
  big_blind: 2
  small_bet: 2    # before and after the flop
  big_bet: 4      # after the turn and the river
  most_bets: 4    # in a round, raises and the big blind included

attributes:
  combination: [high_card, one_pair, two_pairs, three_of_a_kind, straight, flush, full_house, four_of_a_kind,
                straight_flush]

zones:
  deck: {visible: nobody}
  board: {visible: all}
  hand: {per: player, visible: owner}
  shown: {per: player, visible: all, quiet: true}

variables:
  stake: {per: player, start: 0, quiet: true}
  folded: {per: player, start: false, quiet: true}
  asked: {start: 0, quiet: true}      # the highest stake
  bets: {start: 0, quiet: true}
  to_speak: {start: 0, quiet: true}   # players who have yet to answer the last bet
  made: {per: player, type: combination, quiet: true}
  deciders: {per: player, type: list of rank, quiet: true}
  won: {per: player, start: 0, quiet: true}

define:
  standing: players where not it.folded
  pot: sum(players.stake)
  opener: p2 if count(players) == 2 else p1
  wheel: [5, 4, 3, 2, A]
  is_wheel(five): all(has(five, each) for each in wheel)
  is_straight(five): is_wheel(five) or not empty(runs(five, rank, 5))
  is_flush(five): count(five, first(five).kind) == 5
  unpaired(in_line, suited): (straight_flush if suited else straight) if in_line else flush if suited else high_card
  paired(shape): >-
    one_pair if shape == [2, 1, 1, 1] else two_pairs if shape == [2, 2, 1] else three_of_a_kind if shape == [3, 1, 1]
    else full_house if shape == [3, 2] else four_of_a_kind
  combination_of(five): >-
    unpaired(is_straight(five), is_flush(five)) if count(shape) == 5 else paired(shape)
    with shape as largest_first(count(alike) for alike in group_by(five, rank))
  deciders_of(five): wheel if is_wheel(five) else reversed(five sorted by [count(five, it.rank), it.rank]).rank
  best_five: last(subsets(hand + shown + board, 5) sorted by [combination_of(it), deciders_of(it)])
  leader: last(standing sorted by [it.made, it.deciders])
  takers: (standing where it.made == best.made and it.deciders == best.deciders) with best as leader

actions:
  wager(size):
    fold:
      text: Give up your stake and your cards.
      when: stake < asked
      do: set folded to true
    check:
      text: Stake no more.
      when: stake == asked
    call:
      text: Match the highest stake.
      when: stake < asked
      do: set stake to asked
    raise:
      text: Match the highest stake, and add to it.
      when: bets < most_bets
      say: "{me} raises to {asked + size}"
      do:
        - add size to asked
        - set stake to asked
        - add 1 to bets
        - set to_speak to count(standing)

phases:
  game:
    - shuffle deck
    - deal 2 from deck to players.hand
    - set p1.stake to small_blind
    - set p2.stake to big_blind
    - set asked to big_blind
    - set bets to 1
    - say: "{p1} puts in {small_blind} and {p2} puts in {big_blind}"
    - run hand_out
    - let sharers be takers
    - each: sharers
      do:
        - set won to pot div count(sharers) + (1 if position(sharers, me) <= pot mod count(sharers) else 0)
        - say: "{me} takes {won}"
  hand_out:
    - run betting(small_bet, left(p2))
    - run street(3, small_bet)
    - run street(1, big_bet)
    - run street(1, big_bet)
    - each: standing
      do:
        - move hand to shown
        - let five be best_five
        - set made to combination_of(five)
        - set deciders to deciders_of(five)
        - say: "{me} shows {cards(shown)}, and has {made}"
  street(turned_up, size):
    - deal turned_up from deck to board
    - set bets to 0
    - run betting(size, opener)
  betting(size, starter):
    - set to_speak to count(standing)
    - turns:
        - offer: wager(size)
          prompt: The pot is {pot}. It costs {asked - stake} to stay in, and a raise is {size}.
        - subtract 1 from to_speak
        - if: folded and count(standing) == 1
          then: end hand_out
      from: starter
      where: not folded
      until: to_speak == 0

winner:
  payoff: won - stake

invariants:
  nobody has staked more than is asked: max(players.stake) == asked

metrics:
  there was a showdown: count(standing) > 1

help:
  rules:
    Goal: Win the pot, by showing the best five cards or by being the last who has not folded.
    Play: >
      The first player puts in {small_blind} and the second {big_blind}, and everyone gets two cards. There is a round of
      betting, which the next player begins. Three cards are turned up on the board, then a fourth and a fifth, each time
      followed by a round that the first player begins, or with two players the second.
    Betting: >
      In turn, check or raise; facing a higher stake, call, raise or fold. A raise is {small_bet} in the first two rounds
      and {big_bet} in the last two. A round allows {most_bets} raises, of which the big blind counts as one.
    Hands: >
      From the lowest: high card, one pair, two pairs, three of a kind, straight (five ranks in a row), flush (one suit),
      full house (three and two), four of a kind and straight flush. Between like hands the ranks decide, those that make
      the combination first. An ace is high, or low in the straight from ace to 5.
    The end: >
      Those still in show their cards, and make the best five from those and the board. Equal hands share the pot, and
      odd chips go to the earliest seats.
  attributes:
    rank: Aces are high, and may also begin the lowest straight.
    combination: What five cards make together.
  zones:
    deck: The cards that nobody sees.
    board: Cards that count for everyone.
    hand: This player's own two cards.
    shown: This player's two cards at the showdown.
  variables:
    pot: All that has been staked.
    stake: What this player has put in the pot.
    folded: This player has given up.
    bets: The raises in this round, of {most_bets} allowed.

examples:
  - name: the best five of seven may use one card from the hand, or none
    given:
      board: [hearts 5, hearts 6, hearts 7, hearts 8, clubs 9]
      p1.hand: [hearts K, spades K]
      p2.hand: [clubs 2, diamonds 2]
    expect:
      - combination_of(p1.best_five) == flush and deciders_of(p1.best_five) == [K, 8, 7, 6, 5]
      - combination_of(p2.best_five) == straight and empty(p2.best_five - board)
  - name: an ace begins the lowest straight, which loses to the next
    chance: {deck: [spades A, clubs 6, spades K, diamonds J, hearts 2, clubs 3, spades 4, diamonds 5, hearts Q]}
    moves: [call, check, check, check, check, check, check, check]
    expect: [over, p1.made == straight, score(p1) == -2, score(p2) == 2]
  - name: a pair decides before a higher single card, and the later raises are 4
    chance: {deck: [spades 9, clubs 8, spades 3, diamonds A, hearts 9, hearts 8, spades 4, diamonds J, clubs 2]}
    moves: [raise, call, check, check, raise, call, check, check]
    expect: [over, score(p1) == 8]
  - name: equal hands share the pot, and the odd chip goes to the earlier seat
    players: 3
    chance:
      deck: [clubs 2, clubs 3, clubs 4, diamonds 2, diamonds 3, diamonds 4, spades A, spades K, spades Q, spades J,
             spades 10]
    moves: [call, fold, check, check, check, check, check, check, check]
    expect: [over, score(p1) == -1, score(p2) == 1, score(p3) == 0]
  - name: the big blind may raise after everyone has called
    players: 3
    moves:
      - p3: call
      - p1: call
    offered:
      - p2: check
      - p2: raise
    not_offered:
      - p2: fold
  - name: the big blind is the first of four bets
    moves: [raise, raise, raise]
    not_offered:
      - p2: raise
  - name: the last player in takes the pot without showing
    moves:
      - p1: raise
      - p2: fold
    expect: [over, score(p1) == 2, empty(p1.shown)]
