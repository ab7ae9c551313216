# A personal deck that is reshuffled when empty, and a card that plays another card's effect twice.
format: 1
name: Workshop
players: 2..3

attributes:
  cost: number
  fame: number
  effect: steps

cards:
  coin: {copies: 6 * count(players), effect: add 1 to money}
  study: {copies: 6, cost: 2, effect: run draw(2)}
  echo:
    text: Play another card from your hand twice.
    copies: 6
    cost: 3
    effect:
      - choose: echoed
        from: hand
        if_none: end effect
      - move echoed to played
      - repeat: run echoed.effect
        times: 2
  statue: {copies: 6, cost: 4, fame: 1}

zones:
  supply: {visible: all}
  library: {per: player, visible: nobody}
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}
  discards: {per: player, visible: all}

variables:
  money: {start: 0, reset: turn}

scoring:
  points:
    statues: sum((library + hand + played + discards).fame)

actions:
  cards:
    play:
      with: {card: hand}
      do: [move card to played, run card.effect]
  shop:
    buy:
      with:
        card: supply where it.cost <= money
      do: move card to discards

phases:
  game:
    - each: players
      do:
        - move first(only(supply, coin), 6) to discards
        - run draw(4)
    - turns: run turn
      from: p1
      times: 8 * count(players)
  turn:
    - {offer: cards, times: any}
    - {offer: shop, times: 0..1}
    - move hand + played to discards
    - run draw(4)
  draw(n):
    - repeat:
        - if: empty(library)
          then: [move discards to library, shuffle library]
        - deal 1 from library to hand
      times: n

winner:
  most: points

examples:
  - name: an echo plays a card twice
    given:
      p1.hand: [echo, coin]
    start: {at: turn}
    moves:
      - p1: play echo
      - p1: coin
    expect: money == 2
  - name: an echoed echo plays two cards twice each
    given:
      p1.hand: [echo, echo, coin, coin]
    start: {at: turn}
    moves:
      - p1: play echo
      - p1: echo
      - p1: coin
      - p1: coin
    expect: money == 4
  - name: the discards are shuffled only when the library runs out
    given:
      p1.hand: [study]
      p1.library: [statue]
      p1.discards: [coin, coin, coin]
    start: {at: turn}
    moves:
      - p1: play study
    expect:
      - has(p1.hand, statue) and has(p1.hand, coin)
      - count(p1.library) == 2 and empty(p1.discards)
