# The C ABI and the language packages. Tools are installed under target/tools.
#
#   test          every suite: test-c, test-python, test-node, test-go, test-exo, test-installed
#   test-ray      the Ray example, on a local cluster
#   format-check, lint, typecheck
#   format        rewrites the sources
#   header        rewrites include/rh_guard.h
#   bench         each language's overhead, and its memory over a million calls

CRATE := $(abspath ..)
# The rest of the tests build with this, so the examples reuse their build.
export EXAMPLE_FLAGS := --features cli
export RH_GUARD_PROFILE ?= $(if $(filter bench,$(MAKECMDGOALS)),release,dev)
include common.mk

PYTHON := $(TOOLS)/python/bin
NODE := $(TOOLS)/node/node_modules/.bin
OUT := $(CRATE)/target/bindings
PYTHON_SOURCES := python ../benches/bindings ../examples/ray_scan ../tests/live
NODE_SOURCES := bindings/node benches/bindings examples/exo src/setup/plugins tests/live \
	src/sidecar tests/sidecar benches/sidecar
C_SOURCES := c/*.c node/src/addon.c ../benches/bindings/speed.c
WARNINGS := -I../include -Wall -Wextra -Werror -pedantic
STATIC := $(BUILT)/librh_guard.a -lpthread -ldl -lm
HEADER := cargo run --quiet $(EXAMPLE_FLAGS) --example header

.DEFAULT_GOAL := test
.PHONY: test test-c test-python test-node test-go test-exo test-installed test-ray \
	format format-check lint typecheck header bench python-package node-package

test: test-c test-python test-node test-go test-exo test-installed

test-c: libraries conformance | $(OUT)
	$(HEADER) | diff -u ../include/rh_guard.h -
	$(CC) -std=c99 $(WARNINGS) c/example.c $(STATIC) -o $(OUT)/example
	$(CC) -std=c99 $(WARNINGS) c/test.c $(STATIC) -o $(OUT)/test-c
	$(CXX) -std=c++11 $(WARNINGS) -x c++ c/test.c -L$(BUILT) -lrh_guard -Wl,-rpath,$(BUILT) -lpthread -o $(OUT)/test-c++
	$(OUT)/example | grep -q '"enforced":"deny"'
	$(OUT)/test-c++ $(SUITE)
	valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect \
		--show-leak-kinds=definite,indirect $(OUT)/test-c $(SUITE)

test-python: python-package conformance
	$(PYTHON)/pytest -q -p no:cacheprovider python/tests

test-node: node-package conformance
	cd node && npm test

test-go:
	$(MAKE) -C go test

test-exo:
	cargo test --quiet $(EXAMPLE_FLAGS) --example exo

test-installed: $(PYTHON)/ruff $(NODE)/biome | go-tool
	PATH="$(PYTHON):$(NODE):$$PATH" ./test-installed.sh

test-ray: python-package $(PYTHON)/ray
	cargo build --quiet $(EXAMPLE_FLAGS) --bin rh-guard
	$(PYTHON)/pytest -q -p no:cacheprovider ../examples/ray_scan

format: $(PYTHON)/ruff $(NODE)/biome | go-tool
	$(PYTHON)/ruff format $(PYTHON_SOURCES)
	$(PYTHON)/clang-format -i $(C_SOURCES)
	cd .. && $(NODE)/biome format --write $(NODE_SOURCES)
	gofmt -w go ../benches/bindings

format-check: $(PYTHON)/ruff $(NODE)/biome
	$(PYTHON)/ruff format --check $(PYTHON_SOURCES)
	$(PYTHON)/clang-format --dry-run --Werror $(C_SOURCES)
	cd .. && $(NODE)/biome format $(NODE_SOURCES)
	$(MAKE) -C go format-check

lint: $(PYTHON)/ruff $(NODE)/biome
	$(PYTHON)/ruff check $(PYTHON_SOURCES)
	cd .. && $(NODE)/biome lint --error-on-warnings $(NODE_SOURCES)
	$(MAKE) -C go lint

typecheck: $(PYTHON)/ruff $(NODE)/biome
	$(PYTHON)/mypy --strict --cache-dir $(TOOLS)/mypy --ignore-missing-imports --exclude '(^|/)test_' $(PYTHON_SOURCES)
	$(NODE)/tsc -p node
	$(NODE)/tsc -p ../src/setup/plugins
	$(NODE)/tsc -p ../src/sidecar/workbench

header:
	$(HEADER) > ../include/rh_guard.h

bench: libraries conformance python-package node-package | $(OUT) go-tool
	$(MAKE) -C go library
	$(CC) -O2 $(WARNINGS) ../benches/bindings/speed.c $(STATIC) -o $(OUT)/speed-c
	cd ../benches/bindings/go && rm -f $(OUT)/speed-go && go build -o $(OUT)/speed-go .
	PATH="$(OUT):$(PYTHON):$$PATH" ../benches/bindings/run.sh $(SUITE)

python-package: $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet --force-reinstall --no-build-isolation ./python

node-package:
	cd node && node build.js

$(PYTHON)/ruff: python/requirements-dev.txt
	python3 -m venv $(TOOLS)/python
	$(PYTHON)/pip install --quiet -r $<
	touch $@

$(PYTHON)/ray: ../examples/ray_scan/requirements.txt | $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet -r $<
	touch $@

$(NODE)/biome: node/dev-tools.txt
	npm install --silent --no-audit --no-fund --prefix $(TOOLS)/node $$(cat $<)
	touch $@

$(OUT):
	mkdir -p $@
