extends: ../base.yaml
about: &more to come  ### warning unused-anchor «&» YAML takes `&more` for an anchor and leaves it out ... put the whole value in quotes
