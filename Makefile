# Needs only Python 3.11+ and make. uv is installed into .uv, and the project into .venv.

PYTHON ?= python3
VENV ?= .venv
UV := .uv/bin/uv
BIN := $(VENV)/bin
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --frozen --inexact --python $(PYTHON)

.PHONY: run encoder test test-encoder check benchmarks-setup

run: $(VENV)/.product
	$(BIN)/tweetsearch serve $(ARGS)

encoder: $(VENV)/.encoder
	$(BIN)/tweetsearch encoder $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

test-encoder: $(VENV)/.dev $(VENV)/.encoder
	$(BIN)/pytest -m encoder $(ARGS)

check: export TWEETSEARCH_DATA_DIR := $(VENV)/data
check: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/tweetsearch makemigrations --check --dry-run

benchmarks-setup: $(UV)
	$(SYNC) --all-groups

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv

$(VENV)/.product: pyproject.toml uv.lock | $(UV)
	$(SYNC) --no-dev
	touch $@

$(VENV)/.dev: pyproject.toml uv.lock | $(UV)
	$(SYNC)
	touch $@

# Not from the lock file, whose PyTorch brings gigabytes of CUDA: one that is installed is kept.
$(VENV)/.encoder: $(VENV)/.product
	$(UV) pip install --python $(VENV) --editable '.[encoder]'
	touch $@
