extends: ../base.yaml
phases:
  turn:
    - deal 5 to hand  ### bad-step «to» `to` does not fit in this `deal` step ... write `deal NUMBER from ZONE to ZONES`
