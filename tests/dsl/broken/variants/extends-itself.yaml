extends: extends-itself.yaml  ### bad-extends «extends-itself.yaml» a game cannot extend itself
