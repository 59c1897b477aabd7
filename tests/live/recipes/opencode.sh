# shellcheck shell=sh
mkdir -p ~/.config/opencode
cat > ~/.config/opencode/opencode.json << END
{"model": "mock/mock", "provider": {"mock": {"npm": "@ai-sdk/openai-compatible",
 "options": {"baseURL": "$MOCK_URL/v1", "apiKey": "dummy"}, "models": {"mock": {}}}}}
END
rh-guard install opencode
# Otherwise it spends over a minute trying to fetch its plugin package.
export npm_config_offline=true OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_AUTOUPDATE=1
opencode run "$PROMPT"
