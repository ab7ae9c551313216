extends: ../base.yaml
phases:
  turn:
    - shuffle deck
      - shuffle hand  ### yaml-indentation «-» this item is indented further than the one above, so YAML joins the two ... line up the dashes; if this is a minus, put it at the end of the line above
