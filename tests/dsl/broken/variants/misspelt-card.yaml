extends: ../base.yaml
cards:
  craab: {copies: 1}  ### warning similar-name «craab» `craab` is new, so the base's `crab` stays as it was ... to change that one, write `crab`
