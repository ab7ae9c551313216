extends: ../base.yaml
define:
  probe: top(deck).kind == red  ### wrong-type «red» expected a kind of card here, but this is a `colour` value
