extends: ../base.yaml
zones:
  hand: {per: player visible: all}  ### yaml-syntax «:» YAML expects a comma or `}` here ... put a comma between items, and quotes around an item that holds `:`, `,` or brackets
