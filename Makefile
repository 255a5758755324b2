PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: demo test lint bench pictures schema lock

demo: .venv/installed
	@$(BIN)/arena demo

test: lint
	$(BIN)/pytest -q -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# About an hour. Each part also runs alone: .venv/bin/python -m benchmarks.speed
bench: .venv/installed-dev .venv-rival/installed
	@for part in speed sandbox memory timeouts dashboard ratings contradictions contest matchmaking scale cluster sprt swiss bots; do $(BIN)/python -m benchmarks.$$part && echo || exit 1; done

# Only what its rock-paper-scissors needs. Its other games would bring in gigabytes.
.venv-rival/installed:
	$(PYTHON) -m venv .venv-rival
	.venv-rival/bin/pip install --quiet --disable-pip-version-check flask jsonschema numpy requests
	.venv-rival/bin/pip install --quiet --disable-pip-version-check --no-deps kaggle-environments==1.33.2
	@touch $@

# The docs' pictures are three of the screens' snapshots, without their link to a web font.
pictures: .venv/installed-dev
	$(BIN)/pytest -q tests/tui/test_snapshots.py --snapshot-update
	for name in dashboard console siege; do \
		sed '/@font-face/,/}/d; s/<svg /<svg xml:space="preserve" /' "tests/tui/__snapshots__/test_snapshots/test_screen[$$name].raw" > docs/$$name.svg; \
	done

schema: .venv/installed
	$(BIN)/python -c 'import json, arena.protocol as p; print(json.dumps(p.json_schema(), indent=2))' > protocol.schema.json

# Needs uv. Run it after changing a dependency in pyproject.toml.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock

.venv/made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Honey Arena needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	@# The pip that comes with Python 3.11 cannot resolve extras under constraints.
	@$(INSTALL) 'pip>=25'
	@touch $@

.venv/installed: pyproject.toml requirements.lock | .venv/made
	@echo "Installing Honey Arena into .venv (about a minute, once)"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | .venv/made
	@echo "Installing Honey Arena and its test tools into .venv"
	@$(INSTALL) --editable '.[dev,rl,server,cluster]'
	@touch $@ .venv/installed
