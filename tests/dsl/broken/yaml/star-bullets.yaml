extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    * shuffle hand  ### «*» a list's items begin with `-`, not `*` ... write `- `
