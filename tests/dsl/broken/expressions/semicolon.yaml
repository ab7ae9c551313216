extends: ../base.yaml
define:
  probe: max(1; 2)  ### «;» there is no `;` ... put commas between arguments, and each step on a line of its own
