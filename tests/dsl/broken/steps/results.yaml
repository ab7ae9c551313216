extends: ../base.yaml
phases:
  turn:
    - let first_one be run plain  ### bad-step «plain» `plain` gives no result here ... give it a step `end plain with VALUE`, ahead of any step that needs its own result
    - let second_one be run mixed
    - let third_one be run itself
    - let fourth_one be run base  ### bad-step «base» `base` gives no result ... write `run base` on its own
    - end game with 3  ### bad-step «3» nothing could use a result of `game` ... set a variable, and read it under `winner`
  plain: skip
  mixed:
    - {if: total > 1, then: end mixed with none}  ### wrong-type «none» expected a number here, but this is `none`
    - {if: total > 2, then: end mixed with 1}
    - {if: total > 3, then: end mixed with me}  ### wrong-type «me» expected a number here, but this is a player
    - end mixed with subsets(hand, 2)  ### wrong-type «subsets(hand, 2)» expected one value or a plain list here, but this is a list of lists of cards ... use `cards(...)` for the cards in them
  itself:
    - let inner be run itself  ### bad-step «itself» `itself` gives no result here ... give it a step `end itself with VALUE`, ahead of any step that needs its own result
    - end itself with 1
