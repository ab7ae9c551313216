extends: ../base.yaml
<<<<<<< HEAD  ### «<<<<<<< HEAD» this line is left over from a merge conflict ... keep one version and delete the markers
name: Quick
