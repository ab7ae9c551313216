# Variables, lists, chance and a phase that runs itself.
name: Numbers
players: 1..2
options: {depth: 2}
cards: {coin: {}}
zones: {deck: {}}
variables:
  pot: {start: 1}
  rolls: {type: numbers}
phases:
  game: run roll(depth)
  roll(left_over):
    - random: die
      from: 1..6
    - if: left_over > 0
      then: run roll(left_over - 1)
    - add die to rolls
    - set pot to pot * die
winner:
  most: max(rolls)
