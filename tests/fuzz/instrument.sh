#!/usr/bin/env bash
# Wraps rustc to add coverage counters to rh-guard alone, so that the fuzzer does not explore its dependencies.
if [[ ${CARGO_CRATE_NAME-} == rh_guard ]]; then
    set -- "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=3,inline-8bit-counters,pc-table}
fi
exec "$@"
