extends: ../base.yaml
actions:
  extra:  ### warning «extra» play never reaches the menu `extra`
    rest: {do: skip}
