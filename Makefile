# Each target makes the virtual environment that it needs, and makes it again when pyproject.toml changes.
PYTHON ?= python3
GAME ?= games/seasalt.yaml
ARGS ?=
RUN := .venv
DEV := .venv-dev

.PHONY: run test lint clean

run: $(RUN)/installed
	@$(RUN)/bin/rules-run $(GAME) $(ARGS)

test: $(DEV)/installed
	$(DEV)/bin/pytest -n auto $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports --no-cache

clean:
	rm -rf $(RUN) $(DEV) build dist

$(DEV)/installed: EXTRAS := [test,lint]
$(RUN)/installed $(DEV)/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("rules-run needs Python 3.11 or newer: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --editable '.$(EXTRAS)'
	@touch $@
