extends: ../base.yaml
cards:
  crab: delete  ### wrong-shape «delete» expected the keys of a kind of card here, but found `delete` ... to take it out of the base, write `remove`
