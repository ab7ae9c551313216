extends: ../base.yaml
<<<<<<< HEAD  ### yaml-syntax «<<<<<<< HEAD» this line is left over from a merge conflict ... keep one version and delete the markers
name: Quick
