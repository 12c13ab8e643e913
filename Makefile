PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard graphsearch/kernels/*.pyx graphsearch/kernels/*.pxd graphsearch/kernels/*.h)

.PHONY: demo test lint bench

demo: .venv/.installed  ## Solve the examples in the terminal
	$(BIN)/graphsearch demo

test: .venv/.group-test
	$(BIN)/python -m pytest -n auto

lint: .venv/.group-test .venv/.group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(BIN):$$PATH" cython-lint graphsearch/kernels/*.pyx graphsearch/kernels/*.pxd
	$(BIN)/lint-imports

bench: .venv/.group-bench  ## make bench ONLY="maps roads" runs some of them
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml $(KERNELS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.group-%: .venv/.installed
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
