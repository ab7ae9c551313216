extends: ../base.yaml
cards:
  boat: remove  ### removed-but-used «boat» `boat` is removed here, but the rules still use it ... replace or remove what uses it, too
