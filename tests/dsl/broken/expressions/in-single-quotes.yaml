extends: ../base.yaml
phases:
  turn:
    - say: 'It''s now
        {count(dekc)}'  ### «dekc» unknown name `dekc` ... did you mean `deck`?
