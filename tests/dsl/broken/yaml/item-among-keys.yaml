extends: ../base.yaml
options:
  target: 5
  - other: 6  ### yaml-list «- other: 6» this list item stands among keys ... leave out the `-`, or put the item under a key
