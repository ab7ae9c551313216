extends: ../base.yaml
define:
  probe: total > 1 AND boats > 1  ### bad-expression «AND» `and` is written in small letters ... write `and`
