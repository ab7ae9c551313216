extends: ../base.yaml
phases:
  turn:
    - each: players where it.boats > 0  ### warning secret-given-away «players where it.boats > 0» this list rests on hidden cards or values and lasts past a choice, so bots could peek ... go through all of them, and test each with `if`
      do: {offer: take}
