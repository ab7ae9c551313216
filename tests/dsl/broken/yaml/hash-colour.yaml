extends: ../base.yaml
cards:
  crab:
    back: #ff0000  ### needs-quotes «#ff0000» YAML takes ` #` for the start of a comment, and drops the rest ... put it in quotes: `"#ff0000"`; or, before a comment, leave two spaces
