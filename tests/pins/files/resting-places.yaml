extends: resting-base.yaml
phases:
  turn:
    - let loop be 7
    - run base as me
    - - choose: each
        from: 1..2
      - add each + loop to purse
  visit:
    - run base
    - offer: small
