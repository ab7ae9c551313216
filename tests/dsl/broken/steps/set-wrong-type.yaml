extends: ../base.yaml
phases:
  turn:
    - set total to crab  ### wrong-type «crab» expected a number here, but this is a kind of card
