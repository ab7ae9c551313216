extends: ../base.yaml
phases:
  turn: [run rest, end rest]  ### phase-not-running «end rest» `rest` is not always running here, so it cannot be ended
  rest: skip
