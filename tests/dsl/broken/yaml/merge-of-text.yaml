extends: ../base.yaml
zones:
  deck:
    <<: nothing  ### bad-anchor «nothing» `<<` copies keys, and this has none ... write `<<: *name`
