# shellcheck shell=sh
mkdir -p ~/.pi/agent
cat > ~/.pi/agent/models.json << END
{"providers": {"mock": {"baseUrl": "$MOCK_URL/v1", "api": "openai-completions", "apiKey": "dummy", "models": [{"id": "mock"}]}}}
END
rh-guard install pi
pi --offline --model mock/mock -p "$PROMPT"
