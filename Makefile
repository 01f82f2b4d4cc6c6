# Each target installs what it needs into .venv and .tools, or says what is missing.

PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
WITH_TOOLS := PATH="$(BIN):$(CURDIR)/.tools/bin:$$PATH"
NPM_FOLDERS := tests/clients/web tests/protocol

.PHONY: serve test check bench tools

serve: .venv/.serve
	@exec "$(BIN)/tablee" serve $(ARGS)

test: check
	$(WITH_TOOLS) pytest -q -n 2 --dist worksteal $(ARGS)

check: tools $(NPM_FOLDERS:=/node_modules)
	$(WITH_TOOLS) ruff check
	$(WITH_TOOLS) ruff format --check
	$(WITH_TOOLS) mypy
	$(WITH_TOOLS) lint-imports
	cd tests/clients/web && $(WITH_TOOLS) npm run --silent check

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

%/node_modules: %/package.json | tools
	cd $* && $(WITH_TOOLS) npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts
	@touch $@
