extends: ../base.yaml
triggers:
  bonus:
    after: a crab is drawn  ### unknown-event «a crab is drawn» this is not an event ... write `card enters ZONE`, `card leaves ZONE`, `PHASE starts`, `PHASE ends`, `ACTION is taken` or `VARIABLE changes`
    do: skip
