extends: ../base.yaml
phases:
  turn:
    - say: “Score: {total}”  ### needs-quotes «“» curly quotes do not protect the `: ` in this text ... use straight quotes: `"`
