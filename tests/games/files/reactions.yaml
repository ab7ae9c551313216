# A reaction window that can itself be answered: a veto may be vetoed, to any depth.
format: 1
name: Veto
players: 2..4

cards:
  claim: {copies: 12, text: Scores 1 unless vetoed.}
  veto: {copies: 8, text: Cancels the card just played.}

zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
  stack: {visible: all}
  discards: {visible: all}

variables:
  total: {per: player, start: 0}

actions:
  turn:
    claim:
      when: has(hand, claim)
      do:
        - move first(only(hand, claim)) to stack
        - run window
        - if: count(stack, veto) mod 2 == 0
          then: add 1 to total
        - move stack to discards
    wait: {text: Do nothing.}
  reaction:
    veto:
      when: has(hand, veto)
      do:
        - move first(only(hand, veto)) to stack
        - run window
        - end window

phases:
  game:
    - shuffle deck
    - deal 5 from deck to players.hand
    - turns: {offer: turn}
      from: p1
      times: 3 * count(players)
  window:    # everyone is asked, so that silence gives no hand away
    - each: others
      do: {offer: reaction, times: 0..1}

winner:
  most: total

examples:
  - name: a veto cancels a claim
    given:
      p1.hand: [claim]
      p2.hand: [veto]
    start: {at: turn}
    moves:
      - p1: claim
      - p2: veto
      - p1: done
    expect: [p1.total == 0, count(discards) == 2]
  - name: a vetoed veto lets the claim stand, and closes the earlier windows
    players: 3
    given:
      p1.hand: [claim, veto]
      p2.hand: [veto]
      p3.hand: [veto]
    start: {at: turn}
    moves:
      - p1: claim
      - p2: veto
      - p3: done
      - p1: veto
      - p2: done
      - p3: done
    offered:
      - p2: wait
    expect: p1.total == 1
