extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, after: turn starts}  ### missing-key «sail» an ability with `after` needs `do` ... for nothing, `do: skip`
