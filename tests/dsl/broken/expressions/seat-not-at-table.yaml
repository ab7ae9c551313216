extends: ../base.yaml
define:
  probe: p3.total  ### unknown-seat «p3» there is no `p3` in a game for 2
