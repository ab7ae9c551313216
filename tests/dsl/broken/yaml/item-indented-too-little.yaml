extends: ../base.yaml
phases:
  turn:
    - shuffle deck
   - shuffle hand  ### yaml-indentation «- shuffle hand» this line is not lined up with the lines above it ... items of one list, and keys of one section, start in the same column
