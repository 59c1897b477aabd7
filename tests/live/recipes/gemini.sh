# shellcheck shell=sh
mkdir ~/.gemini
cat > ~/.gemini/settings.json << END
{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}
END
rh-guard install gemini
export GOOGLE_GEMINI_BASE_URL="$MOCK_URL" GEMINI_API_KEY=dummy GEMINI_CLI_TRUST_WORKSPACE=true
gemini -m gemini-2.5-pro --approval-mode yolo -p "$PROMPT"
