# The C ABI and the language packages. Tools are installed under target/tools.
#
#   test          every suite: test-c, test-python, test-node, test-go, test-exo, test-installed
#   test-ray      the Ray example, on a local cluster in a network namespace that has only loopback
#   format-check, lint, typecheck: all of the repository that is not Rust. They need shellcheck and shfmt
#   format        rewrites the same files
#   header        rewrites include/rh_guard.h
#   bench         each language's overhead, and its memory over a million calls

CRATE := $(abspath ..)
# The rest of the tests build with this, so the examples reuse their build.
export EXAMPLE_FLAGS := --features cli
export RH_GUARD_PROFILE ?= $(if $(filter bench,$(MAKECMDGOALS)),release,dev)
include common.mk

PYTHON := $(TOOLS)/python/bin
NODE := $(TOOLS)/node/node_modules/.bin
NODE_HEADERS = $(shell node -p 'path.resolve(process.execPath, "../../include/node")')
PYTHON_HEADERS = $(shell python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
OUT := $(CRATE)/target/bindings
# Ruff and Biome find their own files. For the other tools, `found` lists those that pass a test of `find`.
SKIPPED := -name .git -o -name target -o -name node_modules -o -name lib
found = $(shell find .. -mindepth 1 \( $(SKIPPED) \) -prune -o -type f \( $(1) \) -print)
PYTHON_SOURCES = $(call found,-name '*.pyi' -o -name '*.py' ! -name 'test_*' ! -path '../tests/*')
C_SOURCES = $(call found,-name '*.c')
C_HEADERS = $(call found,-name '*.h' ! -name rh_guard.h)
SHELL_SOURCES = $(call found,-name '*.sh' -o -name run)
SHFMT := shfmt --indent 4 --space-redirects --binary-next-line --case-indent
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
	$(OUT)/example | grep -q 'deny rh-guard: '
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
	unshare $$([ "$$(id -u)" = 0 ] || echo --map-root-user) --net sh -ec 'ip link set lo up; exec "$$@"' sh \
		$(PYTHON)/pytest -q -p no:cacheprovider ../examples/ray_scan

format: $(PYTHON)/ruff $(NODE)/biome | go-tool
	$(PYTHON)/ruff format ..
	$(PYTHON)/clang-format -i $(C_SOURCES) $(C_HEADERS)
	cd .. && $(NODE)/biome format --write
	gofmt -w $(call found,-name '*.go')
	$(SHFMT) --write $(SHELL_SOURCES)

format-check: $(PYTHON)/ruff $(NODE)/biome | go-tool
	$(PYTHON)/ruff format --check ..
	$(PYTHON)/clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)
	cd .. && $(NODE)/biome format
	! gofmt -l $(call found,-name '*.go') 2>&1 | grep .
	$(SHFMT) --diff $(SHELL_SOURCES)

lint: $(PYTHON)/ruff $(NODE)/biome
	$(PYTHON)/ruff check ..
	$(CC) -std=gnu11 $(WARNINGS) -isystem "$(NODE_HEADERS)" -isystem "$(PYTHON_HEADERS)" -fsyntax-only $(C_SOURCES)
	cd .. && $(NODE)/biome lint --error-on-warnings
	$(MAKE) -C go lint
	shellcheck --external-sources --source-path=.. $(SHELL_SOURCES)

typecheck: $(PYTHON)/ruff $(NODE)/biome
	$(PYTHON)/mypy --strict --cache-dir $(TOOLS)/mypy --ignore-missing-imports $(PYTHON_SOURCES)
	for project in $(call found,-name tsconfig.json); do $(NODE)/tsc -p $$project || exit; done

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

# The test turns off Ray's probes of the network by means that are particular to this version.
$(PYTHON)/ray: ../examples/ray_scan/requirements.txt | $(PYTHON)/ruff
	$(PYTHON)/pip install --quiet -r $< ray==2.61.0
	touch $@

$(NODE)/biome: node/dev-tools.txt
	npm install --silent --no-audit --no-fund --prefix $(TOOLS)/node $$(cat $<)
	touch $@

$(OUT):
	mkdir -p $@
