extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, modify: coins}  ### missing-key «sail» `modify` needs `by`, `to`, `at_least` or `at_most`
