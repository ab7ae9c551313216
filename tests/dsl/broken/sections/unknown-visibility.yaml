extends: ../base.yaml
zones:
  deck: {visible: everyone}  ### «everyone» unknown visibility `everyone` ... the choices are `all`, `owner`, `others`, `top`, `nobody`
