extends: ../base.yaml
phases:
  turn:
    - say: You are #1  ### needs-quotes «#1» YAML takes ` #` for the start of a comment, and drops the rest ... put it in quotes: `"You are #1"`; or, before a comment, leave two spaces
