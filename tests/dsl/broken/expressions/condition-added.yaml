extends: ../base.yaml
define:
  probe: total + empty(deck)  ### wrong-type «empty(deck)» expected a number here, but this is a condition (true or false) ... write `1 if ... else 0`
