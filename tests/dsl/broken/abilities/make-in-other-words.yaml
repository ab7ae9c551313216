extends: ../base
phases:
  turn:
    - make 2 crab to hand  ### bad-step «to» `to` does not fit in this `make` step ... write `make KIND in ZONE` or `make NUMBER KIND in ZONE`
    - make a crab in hand  ### unknown-name «a» unknown name `a` ... leave it out
    - make crab  ### bad-step «crab» this `make` step is unfinished ... write `make KIND in ZONE` or `make NUMBER KIND in ZONE`
