extends: ../base
cards:
  boat:
    abilities:
      sail: {after: turn starts, do: skip}  ### missing-key «sail» a card's ability needs `in` ... name the zone where the card must lie for it to work
