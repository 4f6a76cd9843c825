PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check
# On a Pi, pygame, lgpio and spidev come from apt.
VENV_FLAGS ?= $(shell grep -qs 'Raspberry Pi' /proc/device-tree/model && echo --system-site-packages)

.PHONY: play run test check soak engines wine boot bench bench-guest pictures case words

play: $(VENV)/.run
	$(BIN)/companion play $(ARGS)

run: $(VENV)/.run
	$(BIN)/companion run $(ARGS)

# A sample of each long sweep. For every case: make test TEST_SIZE=full
test: $(VENV)/.dev $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

check: $(VENV)/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --strict --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports
	mkdir -p build && $(BIN)/python -m tools.page_types >build/messages.d.ts
	npm run --silent check

soak: $(VENV)/.dev $(if $(shell command -v npm),node_modules)
	TEST_SIZE=soak $(BIN)/pytest -n auto --dist worksteal $(ARGS)

# Whole games in WebKit and in Firefox. .ci/run names what they need.
engines: $(VENV)/.dev
	$(BIN)/pytest tests/engines $(ARGS)

# Windows' Python. It needs wine and micromamba, and keeps 1 GB in build/wine.
wine: $(VENV)/.dev
	$(BIN)/pytest tests/wine $(ARGS)

# Boots an emulated machine. For some of its checks: make boot ARGS="-k 'hotspot or watchdog'"
boot: $(VENV)/.dev
	$(BIN)/pytest tests/boot -vv --durations=0 --durations-min=30 $(ARGS)

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.presses
	$(BIN)/python -m benchmarks.reader
	$(BIN)/python -m benchmarks.sound
	$(BIN)/python -m benchmarks.table
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.phones

# In the boot test's machine. For some of its parts: make bench-guest ARGS="delay launch"
bench-guest: $(VENV)/.dev
	$(BIN)/python -m benchmarks.guest $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tools.manual_pictures
	$(BIN)/python -m tools.animation
	$(BIN)/python -m tools.wiring

# Needs OpenSCAD: see docs/case.md.
case: $(VENV)/.dev
	$(BIN)/python -m tools.case

words: $(VENV)/.dev
	$(BIN)/python -m tools.translations

# Only the checks need Node: the page is served as it is written.
node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	@touch $@

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)
	$(PIP) --editable .
	@touch $@

# The two drivers that the tests compare with would pull in RPi.GPIO, which builds only on a Pi, and
# the PN532's library Blinka. pyscard builds only with swig and libpcsclite-dev.
$(VENV)/.dev: $(VENV)/.run
	$(PIP) --editable '.[dev]'
	$(PIP) --no-deps mfrc522 pi-rc522 adafruit-circuitpython-pn532
	$(PIP) pyscard || echo "Without pyscard, the PC/SC tests are left out."
	@touch $@
