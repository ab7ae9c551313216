extends: ../base.yaml
define:
  probe: count(hand, dark-blue)  ### dash-subtracts «dark-blue» a dash subtracts ... the name is `dark_blue`; to subtract, put spaces around the dash
