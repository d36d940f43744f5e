PYTHON ?= python3
BIN := .venv/bin
LOWEST ?= .venv-lowest
QUESTION ?= how are search results ranked?

.PHONY: demo test test-lowest lint bench

demo: .venv/installed
	$(BIN)/codeq ask "$(QUESTION)" --limit 5

test: lint
	$(BIN)/pytest -n auto

# The tests, with each direct dependency at its lower bound in pyproject.toml.
test-lowest:
	$(PYTHON) -m venv $(LOWEST)
	sed -n 's/^  "\(.*\)>=\(.*\)",$$/\1==\2/p' pyproject.toml > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/bounds.txt --editable ".[dev]"
	$(LOWEST)/bin/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks.speed $(ARGS)

# The launcher that an older pip writes imports `re`, which slows every start of codeq.
$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade pip

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q codeq
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q codeq
	touch $@ .venv/installed
