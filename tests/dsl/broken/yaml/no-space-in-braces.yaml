extends: ../base.yaml
zones:
  hand: {per:player}  ### «:» the colon after `per` needs a space after it ... write `per: ...`
