extends: ../base.yaml
name: "Quick  ### unclosed-quote «"» this `"` is never closed ... close it with a straight quote at the end of the text
about: "A short game"
