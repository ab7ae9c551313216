extends: ../base.yaml
triggers:
  bonus:
    after: card enters hnd  ### unknown-name «hnd» unknown zone `hnd` ... did you mean `hand`?
    do: skip
