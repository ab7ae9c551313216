extends: ../base.yaml
about: `quick` rules  ### needs-quotes «`» YAML lets no value begin with a backtick ... put it in quotes: `"`quick` rules"`
