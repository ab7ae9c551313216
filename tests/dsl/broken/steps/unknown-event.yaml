extends: ../base.yaml
triggers:
  bonus:
    after: a crab is drawn  ### unknown-event «a crab is drawn» this is not an event ... write `card enters ZONE`, `card leaves ZONE`, `PHASE starts`, `PHASE ends` or `ACTION is taken`
    do: skip
