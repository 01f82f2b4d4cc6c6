# Each target installs what it needs into .venv and .tools, or says what is missing.

# The supported Pythons that really run here and can make an environment, newest first.
PYTHONS = $(shell for python in python3.14 python3.13 python3.12 python3.11 python3; do \
	$$python -c 'import ensurepip, tomllib' 2>/dev/null && echo $$python; done)
PYTHON ?= $(or $(firstword $(PYTHONS)),python3)
OLDEST_PYTHON = $(or $(lastword $(filter-out python3,$(PYTHONS))),.venv/bin/python)
BIN := $(CURDIR)/.venv/bin
WITH_TOOLS := PATH="$(BIN):$(CURDIR)/.tools/bin:$$PATH"
NPM_FOLDERS := tests/clients/web tests/protocol

# Outside CI, what needs npm is left out when there is none. The tests then list it.
WITH_NPM := export $(WITH_TOOLS); command -v npm >/dev/null || exit 0;

LOWEST := .venv-lowest
# Between them they use every library, and play matches in a terminal and across a cluster.
LOWEST_TESTS := tests/clients/terminal/test_matches.py tests/clients/terminal/test_discovery.py \
	tests/server/config/test_settings.py tests/server/runtime/test_monitoring.py \
	tests/server/cluster/test_as_one.py tests/server/api/test_core_protocol.py \
	tests/clients/tablee/test_help.py tests/server/cluster/test_urls.py \
	tests/engine/test_pettingzoo.py

.PHONY: serve test test-lowest test-windows check schema bench tools

serve: .venv/.serve
	@exec "$(BIN)/tablee" serve $(ARGS)

test: check $(if $(ARGS),,test-lowest)
	$(WITH_TOOLS) pytest -q -n 3 --dist worksteal $(ARGS)

test-lowest: tools $(LOWEST)/.installed
	$(WITH_TOOLS) $(LOWEST)/bin/pytest -q -n 2 --dist worksteal $(or $(ARGS),$(LOWEST_TESTS))

test-windows: .venv/.dev
	$(WITH_TOOLS) bash .ci/windows $(ARGS)

check: tools $(NPM_FOLDERS:=/node_modules)
	$(WITH_TOOLS) ruff check
	$(WITH_TOOLS) ruff format --check
	$(WITH_TOOLS) mypy
	$(WITH_TOOLS) lint-imports
	@$(WITH_NPM) set -x; cd tests/clients/web && npm run --silent check

schema: tools tests/clients/web/node_modules
	$(WITH_TOOLS) tablee schema > protocol/schema.json
	cd tests/clients/web && $(WITH_TOOLS) node protocol-types.js

bench: tools tests/benchmarks/node/node_modules
	$(WITH_TOOLS) python -m tests.benchmarks $(ARGS)

tools: .venv/.dev
	@$(WITH_TOOLS) bash .ci/tools

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Tablée needs Python 3.11 or later. Name one with PYTHON=…, or use uv: see README.md."; exit 1; }
	@echo "Making .venv with $$($(PYTHON) -V)…"
	@$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.serve: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing Tablée into .venv…"
	@"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing Tablée and its test tools into .venv…"
	@"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/.serve

$(LOWEST)/.installed: pyproject.toml | .venv/.dev
	@echo "Installing the lowest versions that Tablée declares into $(LOWEST)…"
	@"$(BIN)/uv" venv --quiet --clear --python "$$(command -v $(OLDEST_PYTHON))" $(LOWEST)
	@"$(BIN)/uv" pip compile --quiet --python $(LOWEST) --resolution lowest-direct --extra cluster \
		--extra pettingzoo --only-binary :all: --no-binary rjsmin pyproject.toml > $(LOWEST)/pins.txt
	@"$(BIN)/uv" pip install --quiet --python $(LOWEST) --requirements $(LOWEST)/pins.txt \
		--editable . hypothesis pytest pytest-asyncio pytest-timeout pytest-xdist
	@touch $@

%/node_modules: %/package.json | tools
	@$(WITH_NPM) echo "Installing $@…" && cd $* && \
		npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts && touch node_modules
