extends: ../base.yaml
phases:
  turn:
    - say: 'It''s now
        {count(dekc)}'  ### unknown-name «dekc» unknown name `dekc` ... did you mean `deck`?
