extends: ../base.yaml
cards:
  crab: {starts_in: hand}  ### bad-starting-zone «hand» cards must start in a single shared zone, and `hand` is not one ... name another zone
