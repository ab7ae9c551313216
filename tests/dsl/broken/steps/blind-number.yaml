extends: ../base.yaml
phases:
  turn:
    - choose: n
      from: 1..3
      blind: true  ### wrong-type «true» only cards can be chosen blind
    - add n to total
