extends: ../base.yaml
// a quick game  ### «//» a comment begins with `#` ... write `#`
name: Quick
