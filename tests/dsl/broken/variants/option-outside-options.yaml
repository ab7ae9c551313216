extends: ../base.yaml
target: 5  ### «target» unknown section `target` ... indent it under `options:`
