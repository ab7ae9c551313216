extends: ../base
zones:
  stacks: {per: colour}
cards:
  pearl: {starts_in: stacks}  ### bad-starting-zone «stacks» `pearl` has no `colour`, so none of the `stacks` is its own ... give it a `starts_in` of its own
