name: Chips
about: Pay a chip to refuse the card, or take it with the chips on it. Nobody sees another's chips, but anyone can count.
players: 3..4

attributes:
  value: number
cards:
  card: {vary: {value: 3..22}}
zones:
  deck: {}
  offered: {visible: all}
  taken: {per: player, visible: all}
variables:
  chips: {per: player, visible: owner, start: 5, range: 0..20}
  pot: {start: 0}

actions:
  turn:
    refuse:
      when: chips > 0
      do: [subtract 1 from chips, add 1 to pot]
    take:
      do: [move offered to taken, add pot to chips, set pot to 0, deal 1 from deck to offered]

phases:
  game:
    - shuffle deck
    - deal 1 from deck to offered
    - turns: {offer: turn}
      until: empty(offered)

winner:
  fewest: sum(taken.value) - chips
