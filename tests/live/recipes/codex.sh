# shellcheck shell=sh
mkdir ~/.codex
cat > ~/.codex/config.toml << END
model = "gpt-5.5"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "$MOCK_URL/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
[analytics]
enabled = false
END
rh-guard install codex
if rh-guard doctor codex; then
    echo "doctor passed hooks that Codex does not trust yet"
    exit 1
fi
export MOCK_API_KEY=dummy
"$PYTHON" "$REPOSITORY/tests/live/codex_trust.py"
codex exec -s workspace-write "$PROMPT"
