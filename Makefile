PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
COMPILED := $(abspath build/compiled)
LOWEST := build/lowest
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Tests start the program many times, which is slow with no cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run runtime test test-browser corpus compiled test-compiled test-lowest lint bench pictures fuzz kills monkey evenings clean

run: $(VENV)/.game $(VENV)/.runtime
	$(BIN)/python -m tools.run $(ARGS)

# Python for the browser, by npm.
runtime: $(VENV)/.game
	$(BIN)/python -m tilecade.site.install

test: $(VENV)/.tools
	$(BIN)/pytest -n 2 $(PYTEST_FLAGS)

test-browser: $(VENV)/.tools runtime
	$(BIN)/pytest -m browser $(PYTEST_FLAGS)

corpus: $(VENV)/.tools
	$(BIN)/pytest -n 2 -m corpus $(PYTEST_FLAGS)

# The package as `pip install .` builds it, in a folder of its own.
compiled: $(VENV)/.tools
	rm -rf $(COMPILED)
	TILECADE_COMPILE=1 $(INSTALL) --no-deps --target $(COMPILED) .

test-compiled: compiled
	PYTHONPATH=$(COMPILED) $(BIN)/tilecade --version | grep compiled
	PYTHONPATH=$(COMPILED) $(BIN)/pytest -n 2 -m 'not introspects' tests/blocks tests/chips tests/envs tests/net/protocol/test_hub.py tests/net/protocol/test_room_match.py $(PYTEST_FLAGS)

# The oldest version that pyproject.toml allows of each direct dependency.
test-lowest: $(VENV)/.tools
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --python $(LOWEST) --resolution lowest-direct \
		-e '.[envs,max7219,ht16k33,ws2812,buttons]'
	$(BIN)/uv pip install --quiet --python $(LOWEST) -c constraints.txt hypothesis pytest pytest-xdist
	$(LOWEST)/bin/pytest -n 2 -m '' $(PYTEST_FLAGS) tests/cli/test_every_command.py \
		tests/envs/test_versus.py tests/led/panels/test_drivers.py tests/net/transport/test_link.py \
		tests/net/protocol/test_messages.py tests/store/settings/test_settings.py tests/terminal/test_keyboard.py \
		tests/net/transport/test_discovery.py::test_a_game_appears_changes_and_vanishes

lint: $(VENV)/.tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: compiled
	status=0; for file in benchmarks/bench_*.py; do \
		$(BIN)/python -m benchmarks.$$(basename $$file .py) || status=1; \
	done; exit $$status

pictures: $(VENV)/.tools runtime
	$(BIN)/python -m tools.screenshots
	$(BIN)/python -m tools.animations
	$(BIN)/python -m tools.desktop_pictures
	$(BIN)/python -m tools.phone_pictures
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

evenings: $(VENV)/.tools
	$(BIN)/python -m tools.evenings

clean:
	rm -rf $(VENV) build dist node_modules src/tilecade/site/runtime_files

node_modules/.package-lock.json: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.game: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

# The game runs without it, so a failure is only reported.
$(VENV)/.runtime: $(VENV)/.game $(shell find src -name '*.py')
	-$(BIN)/python -m tilecade.site.install
	touch $@

$(VENV)/.tools: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@ $(VENV)/.game
