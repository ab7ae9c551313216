extends: ../base.yaml
phases:
  turn:
    - if: total > 3:  ### yaml-colon «:» YAML takes this colon for the end of a second key on the line ... leave the colon out
      then: skip
