extends: ../base
cards:
  boat:
    abilities:
      - {in: hand, after: turn starts, do: skip}  ### wrong-shape «- {in: hand, after: turn starts, do: skip}» expected the card's abilities here, but found a list ... write one `name: ...` a line, without a leading dash
