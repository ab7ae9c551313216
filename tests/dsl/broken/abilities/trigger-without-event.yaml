extends: ../base
triggers:
  tide: {do: skip}  ### missing-key «tide» a trigger needs `after` or `whenever` ... for instance, `after: card enters deck`
