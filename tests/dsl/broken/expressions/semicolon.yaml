extends: ../base.yaml
define:
  probe: max(1; 2)  ### unknown-sign «;» there is no `;` ... put commas between arguments, and each step on a line of its own
