extends: ../base.yaml
define:
  one:1  ### «:» the colon after `one` needs a space after it ... write `one: ...`
  two: 2
