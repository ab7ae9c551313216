extends: ../base.yaml
phases:
  turn:
    - say: Score: {total}  ### needs-quotes «:» YAML takes this colon for the end of a second key on the line ... put it in quotes: `"Score: {total}"`
