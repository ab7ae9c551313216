extends: ../base.yaml
phases:
  turn:
    - {choose: card, from: piles[1]}  ### needs-quotes «[» inside `[...]` or `{...}`, YAML ends a value at this bracket ... put it in quotes: `"piles[1]"`
    - move card to hand
