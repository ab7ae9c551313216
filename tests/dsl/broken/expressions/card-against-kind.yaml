extends: ../base.yaml
define:
  probe: top(deck) == crab  ### wrong-type «crab» expected a card here, but this is a kind of card ... compare the card's attribute, as in `card.kind == ...`
