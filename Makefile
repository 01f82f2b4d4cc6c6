# Each target installs what it needs into .venv and .tools, or says what is missing.

PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
WITH_TOOLS := PATH="$(BIN):$(CURDIR)/.tools/bin:$$PATH"
NPM_FOLDERS := tests/clients/web tests/protocol

LOWEST := .venv-lowest
# Between them they use every library, and play matches in a terminal and across a cluster.
LOWEST_TESTS := tests/clients/terminal/test_matches.py tests/clients/terminal/test_discovery.py \
	tests/server/config/test_settings.py tests/server/runtime/test_monitoring.py \
	tests/server/cluster/test_as_one.py tests/server/api/test_core_protocol.py \
	tests/clients/tablee/test_help.py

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
	cd tests/clients/web && $(WITH_TOOLS) npm run --silent check

schema: tools tests/clients/web/node_modules
	$(WITH_TOOLS) tablee schema > protocol/schema.json
	cd tests/clients/web && $(WITH_TOOLS) node protocol-types.js

bench: tools tests/benchmarks/node/node_modules
	$(WITH_TOOLS) python -m tests.benchmarks $(ARGS)

tools: .venv/.dev
	@$(WITH_TOOLS) bash .ci/tools

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Tablée needs Python 3.11 or later. Name one with: make PYTHON=python3.12"; exit 1; }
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
	@"$(BIN)/uv" venv --quiet --clear --python "$(BIN)/python" $(LOWEST)
	@"$(BIN)/uv" pip compile --quiet --python $(LOWEST) --resolution lowest-direct --extra cluster \
		pyproject.toml > $(LOWEST)/pins.txt
	@"$(BIN)/uv" pip install --quiet --python $(LOWEST) --requirements $(LOWEST)/pins.txt \
		--editable . hypothesis pytest pytest-asyncio pytest-timeout pytest-xdist
	@touch $@

%/node_modules: %/package.json | tools
	cd $* && $(WITH_TOOLS) npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts
	@touch $@
