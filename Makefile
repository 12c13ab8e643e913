PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard $(addprefix graphsearch/kernels/*/*.,pyx pxd h))

.PHONY: demo test soak lint docs bench

demo: .venv/.installed  ## Solve the examples in the terminal
	@mkdir -p build
	@$(BIN)/graphsearch demo --seed 34 --out build/princess.html

test: .venv/.group-test
	$(BIN)/python -m pytest -n auto

soak: .venv/.group-test  ## The properties, with fresh seeds; EXAMPLES=5000 runs longer
	HYPOTHESIS_PROFILE=soak $(BIN)/python -m pytest -n auto -m hypothesis

lint: .venv/.group-test .venv/.group-lint  ## The page's script needs Node.js
	$(BIN)/ruff check . .ci
	$(BIN)/ruff format --check . .ci
	$(BIN)/mypy
	PATH="$(BIN):$$PATH" cython-lint graphsearch/kernels/*/*.pyx graphsearch/kernels/*/*.pxd
	$(BIN)/lint-imports
	npx --yes --package typescript@5.9 tsc --noEmit --strict --allowJs --checkJs \
		--target es2022 graphsearch/replay/assets/*.js
	@mkdir -p build
	$(BIN)/python .ci/page_scripts.py build
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings --vcs-enabled=false \
		build/replay.js build/playground.js

docs: .venv/.group-docs  ## Build the manual into site/
	$(BIN)/mkdocs build --strict --config-file .ci/mkdocs.yml

bench: .venv/.group-bench  ## make bench ONLY="maps roads" runs some of them
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml $(KERNELS) | $(BIN)/python
	@echo "Installing into .venv and compiling the kernels, which takes a minute or two."
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.group-%: .venv/.installed
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
