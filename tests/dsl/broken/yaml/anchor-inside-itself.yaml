extends: ../base.yaml
phases:
  turn: &again [*again]  ### bad-anchor «*again» `*again` stands inside the very thing that it repeats
