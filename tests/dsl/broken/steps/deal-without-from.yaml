extends: ../base.yaml
phases:
  turn:
    - deal 5 to hand  ### «to» `to` does not fit in this `deal` step ... write `deal NUMBER from ZONE to ZONES`
