extends: ../base.yaml
zones:
  hand: {per: player, colour}  ### yaml-colon «,» inside `{...}`, YAML ends a value at this comma, and what follows has no `key:` ... write `key: value` after it, or put a list in square brackets
