extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    - if: has(hand, crab)  ### warning secret-given-away «has(hand, crab)» whether a player is asked depends on a secret here, so being asked gives it away ... ask either way: offer a menu with `times: 0..1`, and give the action a `when`
      then: {offer: take}
