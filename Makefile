PYTHON ?= python3.11
# cpu, or default for the build that pip would choose, which on Linux has CUDA
TORCH ?= cpu
TORCH_VERSION = 2.13.0
# For the tests. They often wait, so this may be one more than the cores.
WORKERS = 3
# The runs for `make difference`: experiments, commits, or the workspace
BASE = HEAD
OTHER = workspace
# The runs for `make sheet`
RUNS = workspace

export PATH := $(CURDIR)/.venv/bin:$(PATH)
export PYTHONPATH := src
BIN = .venv/bin
# pip would compile on one core. A few packages ship files that do not compile, and are never imported.
COMPILE = $(BIN)/python -m compileall -qq -j 0 .venv/lib >/dev/null 2>&1 || true

.PHONY: run test lint compare difference sheet bench ready install

run: install .git
	$(BIN)/dvc repro
	@$(BIN)/python stages/report.py

test: .venv/.dev .git
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

compare: install
	@$(BIN)/python stages/compare.py

difference: install
	@$(BIN)/python stages/difference.py '$(BASE)' '$(OTHER)'

sheet: install
	@$(BIN)/python stages/sheet.py $(RUNS)

bench: .venv/.bench
	$(BIN)/python -m benchmarks.speed

# The wheel's weights and graphs, in src/whychain/ready/files
ready: install .git
	$(BIN)/dvc repro index
	for part in starter linker chooser judges; do $(BIN)/python stages/ready.py $$part || exit; done

install: .venv/.installed

.venv/.installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	grep -q identity.sh $(BIN)/activate || echo '. "$$VIRTUAL_ENV/../stages/identity.sh"' >> $(BIN)/activate
ifeq ($(TORCH),cpu)
	$(BIN)/pip show --quiet torch 2>/dev/null \
	  || $(BIN)/pip install --no-compile 'torch==$(TORCH_VERSION)+cpu' 2>/dev/null \
	  || $(BIN)/pip install --no-compile 'torch==$(TORCH_VERSION)' --index-url https://download.pytorch.org/whl/cpu
endif
	$(BIN)/pip install --no-compile --editable .
	$(COMPILE)
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.installed
	$(BIN)/pip install --no-compile --editable '.[$*]'
	$(COMPILE)
	touch $@

# A source archive has no repository, and DVC needs one with a commit.
.git:
	git init --quiet
	git add --all
	git -c user.name=whychain -c user.email=whychain@localhost commit --quiet --message "Start from the source archive"
