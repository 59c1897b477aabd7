# What bindings/Makefile and bindings/go/Makefile share. Each sets CRATE first.

export RH_GUARD_PROFILE ?= release
# Apart from other builds, which write libraries of the same names with other features.
BUILT := $(CRATE)/target/libraries/$(if $(filter dev,$(RH_GUARD_PROFILE)),debug,$(RH_GUARD_PROFILE))
TOOLS := $(CRATE)/target/tools
SUITE := $(CRATE)/target/conformance.txt

export PATH := $(PATH):$(TOOLS)/go/bin
export CGO_ENABLED := 1
export CC
# Before 4.4, make looks for a simple command in the PATH that it started with, unless it has to use this shell.
SHELL := /usr/bin/env sh

.PHONY: libraries conformance go-tool

libraries:
	cd $(CRATE) && cargo libraries --quiet --profile $(RH_GUARD_PROFILE) --target-dir target/libraries

conformance:
	mkdir -p $(dir $(SUITE))
	cd $(CRATE) && cargo run --quiet $(EXAMPLE_FLAGS) --example conformance > $(SUITE)

go-tool:
	@command -v go > /dev/null || micromamba create --quiet --yes --prefix $(TOOLS)/go -c conda-forge go-nocgo \
		|| { echo "Go is needed: put it on the PATH" >&2; exit 1; }
