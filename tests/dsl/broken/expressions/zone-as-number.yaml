extends: ../base.yaml
define:
  probe: hand > 3  ### wrong-type «hand» expected a number here, but this is a zone ... use `count(...)` for how many there are
