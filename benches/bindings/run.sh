#!/bin/sh
# Each binding's cost on top of the library's own, and its memory. Run it as `make -C bindings bench`.
#
# Every program scores the shell calls of the conformance suite. With `time` it prints the µs of three things:
#   1. a call from the language's own object, whose verdict and message for the agent are then read;
#   2. the same, with the whole report read (only Python parses a report lazily);
#   3. the language's own JSON round trip: the same event out, and its whole report in.
# C's call, from text to text, is the Rust time. So that other load counts as little as it can, each batch of 32
# events keeps its best of 100 passes, the three take turns within a pass, and the languages take turns for 5 rounds.
#
# With `memory` it prints its peak in MB after 200,000 and after 1,000,000 calls on one ledger.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
events=$scratch/events
# Go's Event has no `home`, so no language sends one.
sed -n 's/"home":"[^"]*",//; s/^event //p' "$1" | grep '"event":"tool_call"' | grep '"tool":"Bash"' > "$events"

measure() {
    printf 'C '
    speed-c "$1" "$events"
    printf 'Python '
    python "$here/speed.py" "$1" "$events"
    printf 'Node '
    node "$here/speed.mjs" "$1" "$events"
    printf 'Go '
    speed-go "$1" "$events"
}

for _ in 1 2 3 4 5; do measure time; done > "$scratch/times"
echo "| language | own JSON, µs | verdict and message, µs | over Rust, × own JSON | whole report, µs | over Rust, × own JSON |"
echo "| --- | --- | --- | --- | --- | --- |"
awk '
  NR <= 4 { names[NR] = $1 }
  { for (i = 2; i <= NF; i++) if (NR <= 4 || $i < best[$1, i]) best[$1, i] = $i }
  END {
    rust = best["C", 2]
    printf "| C | | %.1f | | %.1f | |\n", rust, rust
    for (row = 2; row <= 4; row++) {
      name = names[row]; brief = best[name, 2]; whole = best[name, 3]; json = best[name, 4]
      printf "| %s | %.1f | %.1f | %.2f | %.1f | %.2f |\n", name, json, brief, (brief - rust) / json, whole, (whole - rust) / json
    }
  }' "$scratch/times"

measure memory > "$scratch/memory"
echo
echo "| language | MB at 200,000 calls | MB at 1,000,000 |"
echo "| --- | --- | --- |"
awk '{ printf "| %s | %.1f | %.1f |\n", $1, $2, $3 }' "$scratch/memory"
