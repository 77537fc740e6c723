PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Each worker takes a file at a time, in the order that conftest.py sets.
PYTEST := $(BIN)/pytest -n 2 --dist loadscope --no-loadscope-reorder

# With this set, each of the tests' kernels would compile the library afresh.
unexport PYTHONDONTWRITEBYTECODE

# Installing copies the JupyterLab extension into the environment, so a change to it installs again.
INSTALLED := pyproject.toml $(wildcard $(addprefix cards/launch/,labextension/*.json labextension/static/* jupyter/*/*))

.PHONY: lab test quick lint book puzzles site serve

lab: .venv/has-book  ## Open the book in JupyterLab; ARGS go to JupyterLab
	$(BIN)/cards $(ARGS)

test: .venv/has-tools  ## Run the tests, the notebooks and the browser tests
	$(PYTEST) $(ARGS)

quick: .venv/has-tools  ## The same without the browser tests
	$(PYTEST) --ignore tests/browser $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

book: .venv/has-tools  ## Run the notebooks again and store their still pictures
	$(BIN)/python scripts/build_book.py

puzzles: .venv/has-tools  ## Mine the puzzles again
	$(BIN)/python scripts/mine_puzzles.py

site: .venv/has-book  ## Build the browser edition in site/; this needs npm
	$(BIN)/cards site site

serve:  ## Serve site/ to this machine alone
	@test -f site/index.html || { echo "There is no site yet: run make site"; exit 1; }
	$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory site

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/has-book: $(INSTALLED) | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	@touch $@

.venv/has-tools: $(INSTALLED) | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	@touch $@ .venv/has-book
