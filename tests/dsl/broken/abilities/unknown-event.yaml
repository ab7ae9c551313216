extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, after: this dies, do: skip}  ### unknown-event «this dies» this is not an event ... write `card enters ZONE`, `card leaves ZONE`, `PHASE starts`, `PHASE ends`, `ACTION is taken` or `VARIABLE changes`; for this card alone, `this enters ZONE` or `this leaves ZONE`
