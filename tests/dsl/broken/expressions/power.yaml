extends: ../base.yaml
define:
  probe: total ** 2  ### unknown-sign «**» there is no `**` ... multiply, as in `n * n`, or look it up with `ladder`
