extends: ../base.yaml
phases:
  turn:
    - {offer: take, by: players, times: 2}  ### bad-step «2» players who are asked at once take one action each ... leave `times` out, or write `0..1` to let them pass; for more, put the step under `repeat`
    - {offer: take, by: players, while: total > 1}  ### conflicting-keys «total > 1» players who are asked at once are asked only once ... put the step under `if` or `repeat`
    - {offer: take, by: hand}  ### wrong-type «hand» expected a player or several here, but this is a zone
