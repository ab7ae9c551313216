extends: ../base.yaml
name: "Quick”  ### «"» this `"` is never closed ... close it with a straight quote at the end of the text
