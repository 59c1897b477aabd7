# shellcheck shell=sh
rh-guard install claude --http
export RH_GUARD_TOKEN=live-test-token
rh-guard serve > "$TMPDIR/started" &
sidecar=$!
trap 'kill $sidecar' EXIT
until [ -s "$TMPDIR/started" ]; do sleep 0.1; done
export ANTHROPIC_BASE_URL="$MOCK_URL" ANTHROPIC_API_KEY=dummy CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
claude -p "$PROMPT" --output-format json --permission-mode manual --allowedTools Bash,Write,Edit,Read
# The sidecar can be reached only from inside this network namespace.
rh-guard doctor --json claude > "$TMPDIR/doctor.json" || true
