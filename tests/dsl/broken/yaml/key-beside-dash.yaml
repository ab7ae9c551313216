extends: ../base.yaml
phases:
  turn:
    - if: total > 3
    then: skip  ### yaml-list «then: skip» this line stands in a list but has no `-` ... indent it two more spaces to join the item above, or begin it with `- `
