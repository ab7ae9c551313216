# Zones, sets of cards, tables and choices.
name: Cards
players: 2
attributes: {rank: number, suit: [red, blue], steps_up: numbers}
cards:
  pip: {vary: {rank: 1..2, suit: [red, blue]}, steps_up: [1, 3]}
  twin: {copies: 2, rank: 3, suit: red, steps_up: [2]}
zones:
  deck: {visible: nobody}
  pile: {visible: top}
  hand: {per: player}
phases:
  game:
    - move all_cards to deck
    - shuffle deck
    - deal 2 from deck to players.hand
    - choose: card
      from: cards(p1.hand) + cards(deck)
      by: p1
      prompt: "Which of {count(hand)}?"
    - if: card in p2.hand or not empty(only(pile, twin))
      then: move card to bottom of pile
      else: move first(p2.hand sorted by it.rank) to pile
    - {choose: shown, from: p2.hand, by: p2}
winner:
  most:
    - sum(first(g).rank for g in group_by(hand, rank)) + sum(first(pile).steps_up)
    - count(hand where it.rank > count(pile)) + max(hand.rank)
    - count(subsets(hand, 2))
