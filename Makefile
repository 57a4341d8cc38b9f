PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: site serve test test-thorough mutants lint bench catalogue

site: $(VENV)/has-refgen
	$(BIN)/refgen build

serve: $(VENV)/has-refgen
	$(BIN)/refgen serve

test: $(VENV)/has-dev
	$(BIN)/pytest -n auto --dist worksteal

test-thorough: $(VENV)/has-dev
	$(BIN)/pytest -n auto --dist worksteal -m thorough

mutants: $(VENV)/has-dev
	$(BIN)/python -m tools.mutants $(OPTIONS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogue: $(VENV)/has-refgen
	$(BIN)/python tools/make_catalogue.py

bench: $(VENV)/has-peers
	$(BIN)/python -m benchmarks $(ONLY)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-refgen: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q refgen
	touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	$(BIN)/python -m compileall -q refgen
	touch $@
