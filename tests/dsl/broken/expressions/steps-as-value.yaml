extends: ../base.yaml
define:
  probe: top(deck).effect  ### wrong-type «top(deck).effect» `effect` holds steps, not a value ... write `run top(deck).effect`
