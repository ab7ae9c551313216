extends: ../base.yaml
name:Quick  ### yaml-colon «:» the colon after `name` needs a space after it ... write `name: ...`
about: Note: short  ### needs-quotes «:» YAML takes this colon for the end of a second key on the line ... put it in quotes: `"Note: short"`
cards:
  crab: {worth: max(1, 2)}  ### needs-quotes «,» inside `[...]` or `{...}`, YAML ends a value at this comma ... put it in quotes: `"max(1, 2)"`
define:
  probe: count(hnad)  ### unknown-name «hnad» unknown name `hnad` ... did you mean `hand`?
