# A hand seen by everyone but its owner, a choice by position, and one result that all players share.
format: 1
name: Lanterns
players: 2..4

attributes:
  colour: [red, green, blue]
  value: number

cards:
  lantern:
    vary:
      colour: all
      value: {1: 3, 2: 2, 3: 2}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: others}
  stacks: {per: colour, visible: all}
  discards: {visible: all}

variables:
  hints: {start: 3}
  lives: {start: 3}

define:
  lit: count(cards(stacks))

actions:
  turn:
    light:
      when: not empty(hand)
      do:
        - choose: card
          from: hand
          blind: true
        - if: card.value == count(stacks[card.colour]) + 1
          then: move card to stacks[card.colour]
          else: [move card to discards, subtract 1 from lives]
        - deal 1 from deck to hand
    hint:
      when: hints > 0
      with:
        friend: others
        shade: colour
      do:
        - subtract 1 from hints
        - reveal only(friend.hand, shade) to friend

phases:
  game:
    - shuffle deck
    - deal 3 from deck to players.hand
    - turns: {offer: turn}
      from: p1
      until: lives == 0 or empty(deck)

winner:
  when: lives > 0
  payoff: lit

examples:
  - name: a card is chosen by its position
    given:
      p1.hand: [lantern red 2, lantern blue 1]
    start: {at: turn}
    moves:
      - p1: light
      - p1: card 2
    expect:
      - count(stacks[blue]) == 1 and lives == 3
  - name: everyone wins together
    given:
      deck: [lantern red 1]
      p1.hand: [lantern blue 1]
    start: {at: turn}
    moves:
      - p1: light
      - p1: card 1
    expect:
      - over and winners == [p1, p2]
      - score(p1) == 1 and score(p2) == 1
  - name: everyone loses together
    given:
      lives: 1
      p1.hand: [lantern blue 3]
    start: {at: turn}
    moves:
      - p1: light
      - p1: card 1
    expect:
      - over and empty(winners)
