extends: ../base.yaml
zones:
  deck:
    <<: nothing  ### «nothing» `<<` copies keys, and this has none ... write `<<: *name`
