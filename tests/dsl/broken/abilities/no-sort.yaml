extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, do: skip}  ### missing-key «sail» an ability needs `after`, `whenever`, `action`, `instead` or `modify` ... for instance, `after: card enters deck`
