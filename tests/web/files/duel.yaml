# Small, with one of each kind of question. The tests edit copies of it.
format: 1
name: Duel
players: 2..3

options:
  prize: 1

attributes:
  power: number

cards:
  pike: {vary: {power: 1..12}, text: Beats a lower pike.}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  field: {visible: all}

variables:
  won: {per: player, start: 0}
  plan: {per: player, start: 0, visible: owner, range: 0..3}

actions:
  tactics:
    thrust:
      with: {card: hand}
      do: [move card to field, add prize to won]
    cross:
      with: {under: hand, over: hand - under}
      do: [move under to field, move over to field]
    boast:
      with: {size: 1..3}
      do: set plan to size
    rob:
      do:
        - choose: loot
          from: left(me).hand
          blind: true
        - move loot to hand

phases:
  game:
    - shuffle deck
    - deal 4 from deck to players.hand
    - run bout
    - run bout
  bout:
    - each: players
      do: {offer: tactics, prompt: Your tactic?}

winner:
  most: won
