# `make` builds the C library that the module links. `make test` also runs its tests.

CRATE := $(abspath ../..)
include ../common.mk

.PHONY: library test format-check lint

library: libraries
	mkdir -p lib
	cp -p $(BUILT)/librh_guard.a $(CRATE)/include/rh_guard.h lib/

test: library conformance | go-tool
	go test -race -count=1 ./...

format-check: | go-tool
	! gofmt -l $(CRATE)/bindings/go $(CRATE)/benches/bindings | grep .

lint: library | go-tool
	go vet ./...
	cd $(CRATE)/benches/bindings/go && go vet ./...

.DEFAULT_GOAL := library
