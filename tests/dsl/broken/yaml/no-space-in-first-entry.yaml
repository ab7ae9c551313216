extends: ../base.yaml
define:
  one:1  ### yaml-colon «:» the colon after `one` needs a space after it ... write `one: ...`
  two: 2
