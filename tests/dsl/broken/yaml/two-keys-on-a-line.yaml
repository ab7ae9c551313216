extends: ../base.yaml
zones:
  hand: per: player  ### yaml-colon «:» YAML takes this colon for the end of a second key on the line ... give each key a line of its own, or put the value in quotes if it is text
