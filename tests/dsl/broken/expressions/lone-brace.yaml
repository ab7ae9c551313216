extends: ../base.yaml
phases:
  turn:
    - say: "Total {total"  ### unmatched-bracket «{» this `{` has no partner ... write it twice to show the brace itself
