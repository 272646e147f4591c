PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: book test lint lab refresh handouts

book: $(READY)
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going

# The workers fill the cores, so further threads would only spin while they wait.
test: book
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --nbval -n auto --maxprocesses 4

lint: $(READY) node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome ci .
	npx tsc

lab: $(READY)
	$(BIN)/jupyter lab --LabApp.app_settings_dir=book/_lab --LabApp.default_url=/lab/tree/notebooks

refresh: $(READY)
	$(BIN)/python -m scripts.refresh_notebooks $(NOTEBOOKS)

handouts: $(READY)
	$(BIN)/python -m scripts.make_handouts

$(READY): requirements.txt pyproject.toml $(wildcard examples/*)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
