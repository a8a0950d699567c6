PYTHON ?= python3
BIN := .venv/bin

.PHONY: run web test lint fuzz mutants bench pictures

run: .venv/.run
	$(BIN)/palmsim $(ARGS)

web: .venv/.run
	$(BIN)/palmsim web $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

fuzz: .venv/.dev
	HYPOTHESIS_PROFILE=long $(BIN)/pytest -q -n auto tests/games

mutants: .venv/.mutants
	$(BIN)/python tests/mutants.py $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.run $(ARGS)

pictures: .venv/.dev
	$(BIN)/palmsim demo --gif docs/pictures/tour.gif
	$(BIN)/python -m tests.pictures
	$(BIN)/python -m tests.page_picture

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.dev .venv/.mutants: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev,$(subst .venv/.,,$@)]"
	touch $@ .venv/.run
