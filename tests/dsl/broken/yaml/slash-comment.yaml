extends: ../base.yaml
// a quick game  ### yaml-syntax «//» a comment begins with `#` ... write `#`
name: Quick
