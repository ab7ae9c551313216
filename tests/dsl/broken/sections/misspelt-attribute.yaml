extends: ../base.yaml
cards:
  boat: {color: red}  ### unknown-key «color» unknown key `color` in a kind of card ... did you mean `colour`?
