extends: ../base.yaml
define:
  twice(n): 2 * n
  probe: twice(1, 2)  ### bad-call «twice(1, 2)» `twice` takes 1 argument, but is given 2 ... write `twice(n)`
