extends: ../base.yaml
define:
  probe: >-
    count(hand)

    + count(dekc)  ### «dekc» unknown name `dekc` ... did you mean `deck`?
