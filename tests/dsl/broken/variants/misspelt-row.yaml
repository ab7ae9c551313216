extends: ../base.yaml
scoring:
  points:
    wroth: 2  ### warning similar-name «wroth» `wroth` is new, so the base's `worth` stays as it was ... to change that one, write `worth`
