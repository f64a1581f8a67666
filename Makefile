# Each target sets up what it needs in .venv. Choose the interpreter with PYTHON=python3.13.
PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(shell find src/mazeway/kernels -name '*.py' -o -name '*.pxd')

.PHONY: demo test test-checked test-package lint bench clean

demo: .venv/built
	@$(BIN)/mazeway compare example:corridors

test: .venv/built .venv/group-test
	$(BIN)/pytest

# The suite on kernels built with bounds checks, AddressSanitizer and UBSan (Linux, GCC).
# Neither a browser nor a cap on the address space works under AddressSanitizer.
test-checked: .venv/built .venv/group-test
	MAZEWAY_CHECKED=1 $(BIN)/python setup.py -q build --build-base build/checked --build-lib build/checked/lib
	PYTHONPATH=$(CURDIR)/build/checked/lib LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	$(BIN)/pytest --capture=sys --ignore=tests/web -m 'not caps_memory'

test-package: .venv/group-lint
	PYTHON=$(PYTHON) .ci/check-package

lint: .venv/built .venv/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports --no-cache
	npm install --no-package-lock --no-audit --no-fund
	npm run lint

# SUITES="routes fields" runs some; with none, all run and docs/performance.md is rewritten.
bench: .venv/built .venv/group-test .venv/group-peers
	$(BIN)/python -m benchmarks $(or $(SUITES),--publish)

clean:
	rm -rf .venv build dist node_modules src/*.egg-info
	find src -name '*.so' -delete

.venv/created:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=25.1'
	@touch $@

.venv/group-%: pyproject.toml | .venv/created
	$(BIN)/pip install --quiet --group $*
	@touch $@

.venv/installed: .venv/group-build
	@echo 'Compiling the kernels; this takes a minute or so.'
	$(BIN)/pip install --quiet --no-build-isolation --editable '.[all]'
	@touch $@ .venv/built

# A stale extension module would hide edits to its source.
.venv/built: $(KERNELS) setup.py | .venv/installed
	@if [ -n "$$(find $^ -newer $@ 2>&1)" ]; then $(BIN)/python setup.py -q build_ext --inplace; fi
	@touch $@
