extends: ../base
triggers:
  tide: {after: this enters hand, do: skip}  ### not-available-here «this» no card carries this, so there is no `this` ... write `card`
