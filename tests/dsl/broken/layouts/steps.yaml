extends: ../base.yaml
zones:
  field: {grid: 2 x 3, facing: down}
  realm: {grid: up to 3 x 3}
phases:
  turn:
    - turn top(hand) face up  ### no-facing «face up» `hand` has no `facing` ... give the zone `facing: down` or `facing: up`, and leave out `visible: all`
    - move top(deck) to hand face down  ### no-facing «face down» `hand` has no `facing` ... give the zone `facing: down` or `facing: up`, and leave out `visible: all`
    - move top(deck) to field[1, 1] faceup  ### bad-step «faceup» `faceup` does not fit here ... write `face up` at the end of the step
    - move top(deck) to field[3, 1]  ### out-of-range «3» `field` has no row 3: they run from 1 to 2
    - move top(deck) to piles[1, 2]  ### wrong-type «piles» only a grid has rows and columns ... give the zone a `grid`, or write one number
    - move top(deck) to realm[1]  ### wrong-type «realm[1]» a slot of a grid that grows needs a row and a column ... the first card goes to `realm[0, 0]`
    - move top(hand) to position 0 of deck  ### out-of-range «0» places count from 1 ... the top is position 1
    - shuffle field  ### bad-step «field» this would shuffle each slot by itself ... move the cards to a pile, shuffle that, and deal them out again
    - flip top(hand)  ### unknown-step «flip» `flip` does not begin a step ... write `turn CARDS face up` or `turn CARDS face down`
    - tell me which of hand are 3  ### wrong-type «3» expected an attribute value or a condition here, but this is a number ... say what is compared, as in `have it.ATTRIBUTE == 3`
    - tell me which of hand have it.worth > 1  ### not-available-here «it.worth» a hint can test only what is printed on a card, and this reads more ... use plain attributes, as in `it.suit`
    - add count(team(me)) to total  ### missing-key «team» this game has no teams ... add `teams: 2` beside `players`
    - add row(me) to total  ### wrong-type «me» expected a slot or a card here, but this is a player
