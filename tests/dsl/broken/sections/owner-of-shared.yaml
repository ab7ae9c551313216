extends: ../base.yaml
zones:
  deck: {visible: owner}  ### conflicting-keys «owner» `owner` needs an owner ... add `per: player`, or use `all` or `nobody`
