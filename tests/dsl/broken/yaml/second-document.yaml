extends: ../base.yaml
name: One
---  ### yaml-syntax «---» `---` starts a second document, and a file holds one ... delete this line
name: Two
