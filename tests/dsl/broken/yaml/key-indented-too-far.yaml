extends: ../base.yaml
options:
  target: 5
    other: 6  ### yaml-indentation «other: 6» this key is indented under a line that already has its value ... line it up with the key that it belongs beside; if it continues a text, put the text in quotes
