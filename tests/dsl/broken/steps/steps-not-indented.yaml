extends: ../base.yaml
phases:
  turn:
    - if: total > 1
      then:  ### warning no-steps «» there are no steps here ... indent them under this key, or write `skip`
    - shuffle deck
