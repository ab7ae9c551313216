extends: ../base.yaml
phases:
  turn: &again [*again]  ### «*again» `*again` stands inside the very thing that it repeats
