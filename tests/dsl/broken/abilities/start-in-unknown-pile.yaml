extends: ../base
cards:
  boat:
    starts_in: piles[3]  ### unknown-value «3» unknown `piles` `3` ... the choices are `1`, `2`
