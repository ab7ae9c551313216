extends: ../base.yaml
phases:
  turn:
    - total += 1  ### unknown-step «+=» a step does not use `=` ... write `add 1 to total`
