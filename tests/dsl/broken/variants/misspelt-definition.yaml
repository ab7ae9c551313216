extends: ../base.yaml
define:
  baots: 2  ### warning similar-name «baots» `baots` is new, so the base's `boats` stays as it was ... to change that one, write `boats`
