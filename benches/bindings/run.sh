#!/bin/sh
# Each binding's cost on top of the library's own, and its memory. Run it as `make -C bindings bench`.
#
# Every program scores the shell calls of the conformance suite, and prints four numbers: the µs of a call and of
# the language's own JSON round trip (the event out, the report in), each the best of many passes; then its peak
# memory in MB after 200,000 and after 1,000,000 calls on one ledger. C's call is the Rust time.
# A call reads the verdict; Python parses the rest of a report only when it is read.
set -eu
here=$(dirname "$0")
events=$(mktemp)
trap 'rm -f "$events"' EXIT
sed -n 's/^event //p' "$1" | grep '"event":"tool_call"' | grep '"tool":"Bash"' > "$events"

c=$(speed-c "$events")
python=$(python "$here/speed.py" "$events")
node=$(node "$here/speed.mjs" "$events")
go=$(speed-go "$events")

echo "| language | call, µs | over Rust, µs | own JSON, µs | ratio (at most 2) | MB at 200,000 | MB at 1,000,000 |"
echo "| --- | --- | --- | --- | --- | --- | --- |"
printf '%s\n' "C $c" "Python $python" "Node $node" "Go $go" | awk '
  NR == 1 { rust = $2; printf "| C | %.1f | | | | %.1f | %.1f |\n", $2, $4, $5; next }
  { printf "| %s | %.1f | %.1f | %.1f | %.2f | %.1f | %.1f |\n", $1, $2, $2 - rust, $3, ($2 - rust) / $3, $4, $5 }'
