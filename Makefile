# Needs only Python 3.11+ and make. uv is installed into .uv, and the project into .venv.

PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin

.PHONY: run test check benchmarks-setup

run: .venv/.product
	$(BIN)/tweetsearch serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

check: export TWEETSEARCH_DATA_DIR := .venv/data
check: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/tweetsearch makemigrations --check --dry-run

benchmarks-setup: $(UV)
	$(UV) sync --frozen --inexact --all-groups --python $(PYTHON)

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv

.venv/.product: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact --no-dev --python $(PYTHON)
	touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact --python $(PYTHON)
	touch $@
