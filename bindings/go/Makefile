# `make` builds the C library that the module links. `make test` also runs its tests.

CRATE := $(abspath ../..)
include ../common.mk

.PHONY: library test lint

library: libraries
	mkdir -p lib
	cp -p $(BUILT)/librh_guard.a $(CRATE)/include/rh_guard.h lib/

test: library conformance | go-tool
	go test -race -count=1 ./...

lint: library | go-tool
	go vet ./...
	cd $(CRATE)/benches/bindings/go && go vet ./...

.DEFAULT_GOAL := library
