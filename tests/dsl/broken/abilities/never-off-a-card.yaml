extends: ../base
variables:
  total: {reset: never}  ### unknown-name «never» unknown phase `never` ... the choices are `game`, `turn`
