extends: ../base.yaml
define:
  probe: 2boats  ### bad-number «2boats» `2boats` is neither a number nor a name ... to multiply, write `2 * boats`
