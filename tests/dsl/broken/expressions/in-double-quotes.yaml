extends: ../base.yaml
phases:
  turn:
    - say: "\u00e9\t\"now\" \
        {count(dekc)}"  ### unknown-name «dekc» unknown name `dekc` ... did you mean `deck`?
