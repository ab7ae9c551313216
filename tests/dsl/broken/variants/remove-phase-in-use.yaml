extends: ../base.yaml
phases:
  turn: remove  ### removed-but-used «turn» `turn` is removed here, but the rules still use it ... replace or remove what uses it, too
