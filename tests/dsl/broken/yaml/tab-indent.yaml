extends: ../base.yaml
options:
	target: 5  ### yaml-indentation «	» this line is indented with a tab, which YAML does not allow ... indent every line with spaces, two for each level
