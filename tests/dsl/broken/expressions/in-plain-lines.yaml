extends: ../base.yaml
define:
  probe: count(hand) +
    count(dekc)  ### unknown-name «dekc» unknown name `dekc` ... did you mean `deck`?
