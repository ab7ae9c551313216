extends: ../base.yaml
players: two to four  ### wrong-shape «two to four» expected a number or a range such as `2..4` here, but found `two to four`
