extends: ../base.yaml
phases:
  turn:
    - {choose: paid, from: hand, count: any, where: total > 2}  ### bad-step «total > 2» this condition says nothing about the choice ... write `paid` for what is chosen; or put the step under an `if`
    - {choose: taken, from: deck, count: 2, blind: true, where: sum(taken.coins) > 2}  ### conflicting-keys «sum(taken.coins) > 2» cards that are chosen blind cannot be tested, since the moves would show them ... test them after the choice
    - {choose: pair, from: hand, count: 2, where: pair.coins > 2}  ### wrong-type «pair.coins» expected a number here, but this is a list of numbers ... pick one of them, with `first(...)`, `top(...)` or `choose`
    - {choose: two, from: hand, count: 2, where: it.coins > 2}  ### not-available-here «it» `it` has no meaning here ... `it` is the item being tested after `where` or `sorted by`; in a `for`, use the name that it gives
