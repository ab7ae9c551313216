extends: ../base.yaml
define:
  probe: it.coins  ### not-available-here «it» `it` has no meaning here ... `it` is the item being tested after `where` or `sorted by`; in a `for`, use the name that it gives
