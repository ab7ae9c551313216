extends: ../base.yaml
define:
  probe: not total  ### wrong-type «total» expected a condition (true or false) here, but this is a number ... compare it with something, as in `... > 0`
