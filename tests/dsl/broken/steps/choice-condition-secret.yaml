extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    - deal 2 from deck to hand
    - {choose: paid, from: hand, count: any, where: sum(paid.coins) > 2, if_none: skip}  ### warning secret-given-away «sum(paid.coins) > 2» whether a player is asked depends on a secret here, so being asked gives it away ... ask either way: let the `count` begin at 0, and write `where: empty(paid) or ...`
    - move paid to deck
