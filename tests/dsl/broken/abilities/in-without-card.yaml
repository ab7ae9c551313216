extends: ../base
abilities:
  sail: {in: hand, modify: coins, by: 1}  ### conflicting-keys «hand» no card carries this ability, so it lies in no zone
