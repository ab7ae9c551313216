extends: ../base.yaml
phases:
  turn:
    - if: total > 1
      do: skip  ### unknown-key «do» unknown key `do` in an `if` step ... the choices are `if`, `then`, `else`
