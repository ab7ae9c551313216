extends: ../base.yaml
target: 5  ### unknown-key «target» unknown section `target` ... indent it under `options:`
