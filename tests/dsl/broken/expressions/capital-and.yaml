extends: ../base.yaml
define:
  probe: total > 1 AND boats > 1  ### «AND» `and` is written in small letters ... write `and`
