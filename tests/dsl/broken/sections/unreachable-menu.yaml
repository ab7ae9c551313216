extends: ../base.yaml
actions:
  extra:  ### warning unused-menu «extra» play never reaches the menu `extra`
    rest: {do: skip}
