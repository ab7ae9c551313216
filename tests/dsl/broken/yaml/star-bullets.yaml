extends: ../base.yaml
phases:
  turn:
    - shuffle deck
    * shuffle hand  ### yaml-list «*» a list's items begin with `-`, not `*` ... write `- `
