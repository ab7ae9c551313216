extends: ../base.yaml
cards:
  shell: 6  ### wrong-shape «6» expected the keys of a kind of card here, but found `6` ... write `{copies: 6}`
