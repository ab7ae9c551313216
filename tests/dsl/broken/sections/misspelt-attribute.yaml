extends: ../base.yaml
cards:
  boat: {color: red}  ### «color» unknown key `color` in a kind of card ... did you mean `colour`?
