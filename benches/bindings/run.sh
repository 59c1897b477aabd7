#!/bin/sh
# Each binding's cost on top of the library's own, and its memory. Run it as `make -C bindings bench`.
#
# Every program scores the shell calls of the conformance suite: those that are allowed, as nearly all real calls
# are; those that are stopped, whose reports are longer; and all of them, each made ten times as large by a heredoc.
#
# With `time` it prints the µs of two things:
#   1. a call from the language's own object to its whole report;
#   2. the language's own JSON round trip: the same event out, and its whole report in.
# The Rust time is that of C's call, from the event's text to the report's JSON. The last column takes C's quicker
# call to the packed report instead. So that other load counts as little as it can, each batch of 32 events keeps its
# best of 100 passes, and the languages take turns for 5 rounds.
#
# With `memory` it prints its peak in MB after 200,000 and after 1,000,000 calls, made on one ledger while 100,000
# others come and go. Growth of 2 MB fails, which a leak of three bytes a call would cause.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Go's Event has no `home`, so no language sends one.
sed 's/"home":"[^"]*",//' "$1" | awk -v to="$scratch" '
  /^event / { event = substr($0, 7) }
  /^report / && event ~ /"event":"tool_call"/ && event ~ /"tool":"Bash"/ {
    print event > (to "/all")
    print event > (to (/"enforced":"(ask|deny)"/ ? "/stopped" : "/allowed"))
    notes = ""
    while (length(notes) < 9 * length(event)) notes = notes "The \\\"daily cap\\\" now applies after the discount.\\n"
    at = index(event, "\"command\":\"") + 10
    print substr(event, 1, at) "cat > notes.md <<NOTES\\n" notes "NOTES\\n" substr(event, at + 1) > (to "/large")
  }'

measure() {
    printf 'C '
    speed-c "$1" "$scratch/$2"
    printf 'Python '
    python "$here/speed.py" "$1" "$scratch/$2"
    printf 'Node '
    # V8 doubles its young generation in steps, up to 32 MB, whatever the program keeps. That would pass for a leak.
    if [ "$1" = memory ]; then heap=--min-semi-space-size=16; else heap=; fi
    node ${heap:+"$heap"} "$here/speed.mjs" "$1" "$scratch/$2"
    printf 'Go '
    speed-go "$1" "$scratch/$2"
}

echo "| events | language | Rust, µs | call, µs | own JSON, µs | over Rust, × own JSON (target 2) | over packed |"
echo "| --- | --- | --- | --- | --- | --- | --- |"
for events in allowed stopped large; do
    for _ in 1 2 3 4 5; do measure time $events; done > "$scratch/times"
    awk -v events=$events '
      NR <= 4 { names[NR] = $1 }
      { for (i = 2; i <= NF; i++) if (NR <= 4 || $i < best[$1, i]) best[$1, i] = $i }
      END {
        for (row = 2; row <= 4; row++) {
          name = names[row]; rust = best["C", 2]; call = best[name, 2]; json = best[name, 3]
          printf "| %s | %s | %.1f | %.1f | %.1f | %.2f | %.2f |\n", events, name, rust, call, json,
            (call - rust) / json, (call - best["C", 3]) / json
        }
      }' "$scratch/times"
done

measure memory all > "$scratch/memory"
echo
echo "| language | MB at 200,000 calls | MB at 1,000,000 |"
echo "| --- | --- | --- |"
awk '{ printf "| %s | %.1f | %.1f |\n", $1, $2, $3; if ($3 - $2 >= 2) grew = 1 } END { exit grew }' "$scratch/memory"
