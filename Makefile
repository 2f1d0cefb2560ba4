PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
COMPILED := $(abspath build/compiled)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Tests start the program many times, which is slow with no cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test corpus compiled test-compiled lint bench pictures fuzz kills monkey clean

run: $(VENV)/.game
	$(BIN)/tilecade

test: $(VENV)/.tools
	$(BIN)/pytest -n 2 $(PYTEST_FLAGS)

corpus: $(VENV)/.tools
	$(BIN)/pytest -n 2 -m corpus $(PYTEST_FLAGS)

# The package as `pip install .` builds it, in a folder of its own.
compiled: $(VENV)/.tools
	rm -rf $(COMPILED)
	TILECADE_COMPILE=1 $(INSTALL) --no-deps --target $(COMPILED) .

test-compiled: compiled
	PYTHONPATH=$(COMPILED) $(BIN)/tilecade --version | grep compiled
	PYTHONPATH=$(COMPILED) $(BIN)/pytest -n 2 -m 'not introspects' tests/blocks tests/chips tests/envs $(PYTEST_FLAGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: compiled
	status=0; for file in benchmarks/bench_*.py; do \
		$(BIN)/python -m benchmarks.$$(basename $$file .py) || status=1; \
	done; exit $$status

pictures: $(VENV)/.tools
	$(BIN)/python -m tools.screenshots
	$(BIN)/python -m tools.led_pictures
	$(BIN)/python -m tools.firmware_pictures

# These three take minutes, and are not part of CI.
fuzz: $(VENV)/.tools
	test -d build/atheris || $(INSTALL) --target build/atheris atheris
	PYTHONPATH=build/atheris $(BIN)/python -m tools.fuzz

kills: $(VENV)/.tools
	$(BIN)/python -m tools.kill_saves

monkey: $(VENV)/.tools
	$(BIN)/python -m tools.monkey

clean:
	rm -rf $(VENV) build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.game: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

$(VENV)/.tools: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@ $(VENV)/.game
