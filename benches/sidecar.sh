#!/bin/sh
# The sidecar on loopback: hook throughput against an empty route, memory over a million requests, and the time to
# open the feed with 100,000 decisions logged. It needs Linux, wrk, curl, node and chromium.
#
#   sidecar.sh [BINARY]
set -eu
here=$(dirname "$0")
if [ $# -eq 0 ]; then
    (cd "$here" && cargo build --quiet --release --features cli)
fi
binary=${1:-$here/../target/release/rh-guard}
requests=${REQUESTS:-1000000}
scratch=$(mktemp -d)
guard() { exec env -i HOME="$scratch" RH_GUARD_HOME="$scratch/guard" "$binary" "$@"; }
guard serve --port 0 > "$scratch/started" &
server=$!
trap 'rm -r "$scratch"; kill $server' EXIT
until link=$(grep -so 'http.*' "$scratch/started"); do
    kill -0 $server
    sleep 0.1
done
url=${link%/#*}
token="Authorization: Bearer ${link#*=}"

# Prints the requests a second, and fails if one of them went wrong.
load() {
    wrk --threads 1 --connections 32 --duration 2s --timeout 5s "$@" > "$scratch/wrk"
    if grep -E 'Socket errors|Non-2xx' "$scratch/wrk" >&2; then return 1; fi
    awk '/^Requests\/sec/ { print int($2) }' "$scratch/wrk"
}
hooks() { load --script "$here/sidecar/hooks.lua" "$url/api/hooks/claude"; }
answered() { curl --silent --noproxy '*' --header "$token" "$url/metrics" | awk '/_seconds_count/ { print $2 }'; }
resident() { awk '/^VmRSS/ { print $2 " KB" }' "/proc/$server/status"; }

for round in 1 2 3; do
    empty=$(load "$url/api/health")
    judged=$(hooks)
    echo "round $round: empty route $empty/s, hook $judged/s ($((100 * judged / empty))%)"
done
echo "memory after $(answered) hook requests: $(resident)"
while [ "$(answered)" -lt "$requests" ]; do hooks > /dev/null; done
echo "memory after $(answered) hook requests: $(resident), with no errors"
for route in hooks/claude score; do
    stored=$(load --script "$here/sidecar/hooks.lua" --header "$token" --connections 8 "$url/api/$route")
    echo "/api/$route with the token (config, disk, ledger and log): $stored/s; memory $(resident)"
done

for log in "$scratch"/guard/log/*.jsonl; do :; done
head -n 1000 "$log" > "$scratch/sample"
awk '{ line[NR] = $0 } END { for (i = 0; i < 100000; i++) print line[i % NR + 1] }' "$scratch/sample" > "$log"
node "$here/sidecar/feed.mjs" "$link"
