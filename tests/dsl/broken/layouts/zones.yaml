extends: ../base.yaml
zones:
  one: {grid: 12}  ### wrong-shape «12» expected rows and columns here, but found `12` ... write `3 x 4`, `1 x 6` for a row, or `up to 5 x 5` for a grid that grows from its first card
  two: {grid: 0 x 4}  ### out-of-range «0 x 4» a grid has at least one row and one column
  three: {grid: 2 x 2, count: 4}  ### conflicting-keys «2 x 2» there is already one zone for each of its `count`
  four: {grid: up to 30 x 30}  ### over-limit «up to 30 x 30» this needs 3,481 slots, and a game has at most 1,000 zones
  five: {facing: down, visible: all}  ### conflicting-keys «all» with `facing`, everyone sees the face-up cards, and `visible` says who sees the others ... leave `visible` out, or write `owner`
  six: {per: team}  ### missing-key «team» this game has no teams ... add `teams: 2` beside `players`
  seven: {per: player, visible: team}  ### missing-key «team» this game has no teams ... add `teams: 2` beside `players`
