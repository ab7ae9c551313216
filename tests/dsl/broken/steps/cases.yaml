extends: ../base.yaml
phases:
  turn:
    - cases:
        total: skip  ### wrong-type «total» expected a condition (true or false) here, but this is a number ... compare it with something, as in `... > 0`
        else: skip  ### bad-step «else» no case after `else` could ever run ... put `else` last
        total > 1: skip
    - cases:
        - total > 1: skip  ### wrong-shape «- total > 1: skip» expected conditions, each with its steps here, but found a list ... under it, write one `CONDITION: STEPS` a line, without dashes
    - cases: {total > 1: skip, else: skip}  ### given-twice «else» this step has two `else`s ... keep one
      else: skip
    - switch: total  ### unknown-step «switch» there is no `switch` ... write `cases:`, and under it one `CONDITION: STEPS` a line
    - turns: skip
      next: others  ### wrong-type «others» expected a player here, but this is a list of players ... pick one of them, with `first(...)`, `top(...)` or `choose`
