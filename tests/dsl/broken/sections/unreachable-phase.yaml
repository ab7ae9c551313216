extends: ../base.yaml
phases:
  cleanup: shuffle deck  ### warning unused-phase «cleanup» play never reaches the phase `cleanup`
