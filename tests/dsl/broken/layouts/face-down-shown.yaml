extends: ../base.yaml
zones:
  field: {grid: 2 x 3, facing: down}
phases:
  turn:
    - deal 1 from deck to field
    - choose: card
      from: cards(field)  ### warning face-down-shown «field» picking among these cards shows the face-down ones to whoever picks ... add `blind: true`, to pick by pointing; or pick from `face_up(...)`
    - turn card face up
