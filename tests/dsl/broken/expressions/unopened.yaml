extends: ../base.yaml
define:
  probe: count(hand))  ### unmatched-bracket «)» this `)` closes nothing ... leave it out, or add the bracket that it closes
