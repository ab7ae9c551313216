# The game that the broken variants beside it extend. It has no mistakes.
name: Base
players: 2..4
options:
  target: 10
attributes:
  colour: [red, dark_blue]
  coins: number
  rare: flag
  worth: formula
  effect: steps
cards:
  crab: {vary: {colour: all}, copies: 3, worth: 1}
  boat: {colour: red, copies: 4, effect: shuffle deck}
zones:
  deck: {}
  piles: {count: 2, visible: top}
  hand: {per: player}
variables:
  total: {per: player}
define:
  boats: count(hand, boat)
scoring:
  points:
    worth: sum(hand.worth)
actions:
  take:
    draw:
      do: move top(deck, 1) to hand
phases:
  game:
    - deal 1 from deck to piles
    - turns: [offer: take, run turn, add 1 to total]
      until: total >= target
  turn: skip
winner:
  most: total
