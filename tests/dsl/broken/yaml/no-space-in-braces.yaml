extends: ../base.yaml
zones:
  hand: {per:player}  ### yaml-colon «:» the colon after `per` needs a space after it ... write `per: ...`
