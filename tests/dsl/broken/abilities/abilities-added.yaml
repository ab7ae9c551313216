extends: ../base
phases:
  turn:
    - modify abilities of hand by 1  ### wrong-type «1» a card's abilities can only be changed all together ... write `to none`, or `to` the kind whose abilities it gets
