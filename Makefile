# `make test` passes the tests. The other targets are the rest of what CI runs, and the benchmarks.

BINARY := target/debug/rh-guard
# What users get. `cargo bench` would overwrite it.
RELEASE := $(abspath target/rh-guard)

.PHONY: test test-outside test-live fuzz check purity generated screenshot bench binary

test:
	cargo test --features cli --no-fail-fast
	$(MAKE) -C bindings test

# Against other people's programs: the MCP SDK, a Jev mock, the SARIF schema and Chromium.
test-outside: binary
	tests/jev/interop/run $(BINARY)
	tests/audit/sarif.sh $(BINARY)
	tests/sidecar/browser/run $(BINARY)

# Real agents, offline. HOSTS narrows the list.
test-live: binary
	python3 tests/live/run.py --binary $(BINARY) $(HOSTS)

# Five CPU minutes for each parser, on Linux. FUZZ='60 bash sql' sets the seconds and narrows the list.
fuzz:
	tests/fuzz/run $(FUZZ)

check: purity
	cargo fmt --check
	cargo fmt --check --manifest-path tests/fuzz/Cargo.toml
	for feature in fs jev capi; do cargo clippy --features $$feature -- -D warnings || exit; done
	cargo clippy --all-features --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --all-features
	$(MAKE) -C bindings format-check lint typecheck

# The default build reaches no file, network, process, clock or environment, itself or through a dependency.
purity:
	CLIPPY_CONF_DIR=.ci/purity cargo clippy -- -D warnings
	cargo tree --edges normal,no-proc-macro --prefix none --format '{lib}' | sed 's/ .*//' | sort -u \
		| diff .ci/purity/dependencies -

generated: binary
	$(BINARY) rules --markdown > docs/rules.md
	UPDATE=1 cargo test --features cli --lib setup
	$(MAKE) -C bindings header

screenshot: binary
	node tests/sidecar/browser/screenshot.mjs

bench:
	cargo build --release --features cli
	cp target/release/rh-guard $(RELEASE)
	RH_GUARD_BINARY=$(RELEASE) cargo bench --features cli
	benches/sidecar.sh $(RELEASE)
	python3 benches/commits.py --binary $(RELEASE)
	$(MAKE) -C bindings bench

binary:
	cargo build --features cli
