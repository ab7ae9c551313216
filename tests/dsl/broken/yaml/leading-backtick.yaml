extends: ../base.yaml
about: `quick` rules  ### «`» YAML lets no value begin with a backtick ... put it in quotes: `"`quick` rules"`
