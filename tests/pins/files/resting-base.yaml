name: Resting places
about: Stops for a choice inside every kind of step, under names that a compiler might want for itself.
players: 2..3
options:
  extra: 2
attributes:
  suit: [red, blue]
  rank: number
  effect: steps
cards:
  pip: {vary: {suit: all, rank: 1..3}, copies: 3}
  witch:
    batches:
      - {suit: red, effect: [{choose: card, from: 1..2}, add card to purse]}
      - {suit: blue, effect: [{choose: player, from: others}, add this.rank + seat(player) to purse, end effect]}
      - {suit: blue, rank: 1, min_players: 3, effect: run dig(1)}
      - {suit: red, rank: 2, effect: [{offer: small}, add this.rank to purse]}
zones:
  deck: {visible: nobody}
  pile: {visible: top}
  table: {visible: all}
  hand: {per: player}
  stacks: {per: suit, visible: all}
variables:
  purse: {per: player}
  fuel: {start: 4, reset: round}
  bid: {per: player, visible: owner, range: 0..2}
  marked: {type: card}
  seen: {type: numbers}
  tally: {per: suit}

actions:
  small:
    wait: {}
    play: {do: [{choose: back, from: 1..2}, add 1 to purse]}
  never:
    sing: {when: purse < -99}
  deed(turn, items):
    wait: {do: add turn + count(items) to purse}
    play:
      with: {card: hand}
      do:
        - move card to table
        - choose: taken
          from: 0..1
        - add taken + turn + card.rank to purse
    cast:
      with: {card: all_cards where it.kind == witch}
      do: [run card.effect as left(me), add 1 to purse]
    leave: {do: end visit}

phases:
  game:
    - shuffle deck
    - deal 3 from deck to players.hand
    - deal 4 from deck to table
    - repeat: run round
      times: 2
  round:
    - let position be count(table)
    - turns: [run visit, run turn]
      from: p2
      where: purse > -50
      times: count(players)
    - choose: gift
      by: players
      from: hand
      count: 0..2
    - choose: offer
      by: players
      from: 0..2
      secret: true
    - choose: short
      by: players
      from: only(hand, red)
      count: 2
      if_none:
        - choose: times
          from: 1..2
        - add times + position to purse
    - each: players
      do:
        - offer: small
        - set bid to offer
        - add count(short) to purse
        - move gift to left(me).hand
  visit:
    - let taken be count(hand)
    - let times be taken + 1
    - offer: deed(taken, top(table, 2))
      times: 1..times
    - offer: small
      times: extra
    - offer: small
      by: left(me)
      times: taken mod 2..2
    - offer: small
      times: taken mod 3
    - offer: never
      by: left(me)
      if_none: [{offer: small}, add taken + times to purse]
  turn:
    - let loop be 3
    - let groups be group_by(table, suit)
    - for: items in groups
      do:
        - let loop be count(items)
        - for: card in first(items, 2)
          do:
            - choose: position
              from: 1..2
              by: left(me)
              prompt: "Give {card} a number up to {loop}"
            - add position + loop to tally[card.suit]
            - set marked to card
    - add loop + count(groups) to seen
    - random: body
      from: 1..3
      secret: true
    - random: nobody
      from: only(pile, witch)
      if_none: [{choose: entry, from: [table, pile]}, deal 1 from deck to entry]
    - choose: lost
      from: stacks[red]
      by: left(me)
      if_none: {offer: small}
    - run show(me)
    - run show(group_by(table, rank))
    - run dig(2)
    - add body to purse
    - deal 1 from deck to hand
  show(thing):
    - let kept be thing
    - choose: exit
      from: top(deck, 3)
      blind: true
      count: 0..2
    - let again be kept
    - move exit to bottom of pile
  dig(depth):
    - choose: wager
      from: 0..2
      secret: true
    - let few be top(table, depth)
    - if: depth > 0
      then: run dig(depth - 1)
    - add wager + sum(few.rank) to purse

triggers:
  arrival:
    after: card enters table
    when: fuel > 0
    do:
      - subtract 1 from fuel
      - choose: card
        by: p1
        from: 1..2
      - add card + this.rank to p1.purse
  cut short:
    after: card leaves hand
    when: fuel == 2 and not empty(table)
    do: [subtract 1 from fuel, end round]
  second thoughts:
    after: card enters table
    when: fuel > 0
    do: {offer: small, by: p2}
  drawn:
    after: card enters hand
    when: count(table) > 0 and fuel > 1
    do: [subtract 1 from fuel, {offer: small}]
  opening:
    after: turn starts
    do: {offer: small}
  closing:
    after: visit ends
    do: {choose: last, from: 1..2, if_none: skip}
  farewell:
    after: leave is taken
    do: {offer: small}

winner:
  most: purse + bid + sum(tally)
