extends: ../base.yaml
define:
  probe: sum(c.coins for c in hand if c.rare)  ### bad-expression «if» a `for` is narrowed with `where` ... write `where` in place of `if`
