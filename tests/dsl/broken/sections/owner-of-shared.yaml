extends: ../base.yaml
zones:
  deck: {visible: owner}  ### «owner» `owner` needs an owner ... add `per: player`, or use `all` or `nobody`
