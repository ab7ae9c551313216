extends: ../base.yaml
zones:
  deck: {visible: everyone}  ### unknown-value «everyone» unknown visibility `everyone` ... the choices are `all`, `owner`, `team`, `others`, `top`, `nobody`
