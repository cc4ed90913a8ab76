# Needs only Python 3.11 or later, and make.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: help install demo lint test browsers constraints openapi bench soak

help:
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

install: $(INSTALLED) ## Install into .venv, at the versions in constraints.txt

# On Linux, PyPI's torch brings several GB of CUDA libraries that Breathzone never uses. To leave them out:
#   make install TORCH_INDEX=https://download.pytorch.org/whl/cpu
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(if $(TORCH_INDEX),$(BIN)/pip install --no-deps --constraint constraints.txt --index-url $(TORCH_INDEX) torch)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: install ## Run the service with simulated wearers; ARGS='--port 8080' passes options
	$(BIN)/breathzone serve --demo $(ARGS)

lint: install ## Check style, formatting, types and import layers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint ## Lint, then run every test; ARGS='tests/cli' narrows them
	sh tests/install-browser.sh
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

browsers: install ## Try the web app in Firefox and WebKit, through a TLS proxy
	sh tests/web/install-other-browsers.sh
	$(BIN)/pytest tests/web/other_browsers.py

constraints: install ## Rewrite constraints.txt from what .venv holds
	$(BIN)/pip check
	{ echo '# Exact versions for `make install`. Rewrite with `make constraints`.'; \
	  $(BIN)/pip list --format freeze --exclude-editable --exclude pip --exclude setuptools | sed 's/+cpu$$//'; } > constraints.txt

openapi: install ## Rewrite openapi.yaml from the app
	$(BIN)/python -m breathzone_api.document > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml

bench: install ## Measure the real stack
	$(BIN)/python -m benchmarks $(ARGS)

soak: install ## Kill parts at random during uploads, and check that nothing is lost
	$(BIN)/python -m tests.faults.soak $(ARGS)
