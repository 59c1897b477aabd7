# shellcheck shell=sh
rh-guard install claude --http
export RH_GUARD_TOKEN=live-test-token
rh-guard serve > "$TMPDIR/started" &
sidecar=$!
trap 'kill $sidecar' EXIT
until [ -s "$TMPDIR/started" ]; do sleep 0.1; done
export ANTHROPIC_BASE_URL="$MOCK_URL" ANTHROPIC_API_KEY=dummy CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
# shellcheck disable=SC2317 # The manual's line calls it.
claude() {
    command claude "$@" -p "$PROMPT" --output-format json --permission-mode manual --allowedTools Bash,Write,Edit,Read
}
# shellcheck source=tests/support/manual.sh
. "$REPOSITORY/tests/support/manual.sh"
as_written docs/sidecar.md 'claude'
# The sidecar can be reached only from inside this network namespace.
rh-guard doctor --json claude > "$TMPDIR/doctor.json" || true
