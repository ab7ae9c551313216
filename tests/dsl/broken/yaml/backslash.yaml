extends: ../base.yaml
cards:
  crab:
    image: "art\crab.png"  ### yaml-syntax «\c» inside double quotes, `\` starts an escape, and this is not one ... write `/` in a path; elsewhere write `\\`, or use single quotes
