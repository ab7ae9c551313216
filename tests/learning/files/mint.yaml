# A deck-builder: what is bought early pays late.
format: 1
name: Mint
players: 2..4
attributes: {cost: number, coins: number, land: number, effect: steps, action: flag}
cards:
  copper: {copies: 40, coins: 1}
  silver: {copies: 30, cost: 3, coins: 2}
  gold: {copies: 20, cost: 6, coins: 3}
  field: {copies: 8 + 3 * count(players), cost: 2, land: 1}
  farm: {copies: 8, cost: 5, land: 3}
  county: {copies: 8, cost: 8, land: 6}
  forge: {copies: 10, cost: 4, action: true, effect: run draw(3)}
  hamlet: {copies: 10, cost: 3, action: true, effect: [run draw(1), add 2 to plays]}
  school: {copies: 10, cost: 5, action: true, effect: [run draw(2), add 1 to plays]}
  stall: {copies: 10, cost: 5, action: true, effect: [run draw(1), add 1 to plays, add 1 to buys, add 1 to money]}
  furnace:
    copies: 10
    cost: 2
    action: true
    effect:
      - {choose: burnt, from: hand, count: 0..4}
      - move burnt to ashes
zones:
  supply: {visible: all}
  ashes: {visible: all}
  deck: {per: player, visible: nobody}
  hand: {per: player, visible: owner}
  played: {per: player, visible: all}
  discards: {per: player, visible: all}
variables:
  money: {start: 0, reset: turn}
  plays: {start: 1, reset: turn}
  buys: {start: 1, reset: turn}
actions:
  act:
    play:
      with: {card: hand where it.action}
      do: [subtract 1 from plays, move card to played, run card.effect]
    rest: {do: set plays to 0}
  shop:
    buy:
      with: {card: supply where it.cost <= money}
      do: [subtract 1 from buys, subtract card.cost from money, move card to discards]
    leave: {do: set buys to 0}
phases:
  game:
    - each: players
      do:
        - move first(only(supply, copper), 7) + first(only(supply, field), 3) to discards
        - run draw(5)
    - turns: run turn
      from: p1
      until: not has(supply, county) or count(distinct(supply.kind)) <= 8
  turn:
    - repeat: {offer: act}
      while: plays > 0
    - let paid be hand where it.coins > 0
    - move paid to played
    - add sum(paid.coins) to money
    - repeat: {offer: shop}
      while: buys > 0
    - move hand + played to discards
    - run draw(5)
  draw(n):
    - repeat:
        - if: empty(deck)
          then: [move discards to deck, shuffle deck]
        - deal 1 from deck to hand
      times: n
winner:
  most: sum((deck + hand + played + discards).land)
