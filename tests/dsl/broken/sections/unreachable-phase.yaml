extends: ../base.yaml
phases:
  cleanup: shuffle deck  ### warning «cleanup» play never reaches the phase `cleanup`
