extends: extends-itself.yaml  ### «extends-itself.yaml» a game cannot extend itself
