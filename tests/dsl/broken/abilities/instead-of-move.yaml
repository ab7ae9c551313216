extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, instead: this leaves hand, do: skip}  ### unknown-name «this leaves hand» only a phase can be replaced ... put that step in a phase of its own, and name it here
