extends: ../base.yaml
phases:
  turn:
    - say: Count the # of cards  ### warning text-cut-short «# of cards» YAML takes ` #` for the start of a comment, and drops the rest ... put it in quotes: `"Count the # of cards"`; or, before a comment, leave two spaces
