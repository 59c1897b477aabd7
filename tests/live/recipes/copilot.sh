# shellcheck shell=sh
rh-guard install copilot
export COPILOT_PROVIDER_BASE_URL="$MOCK_URL/v1" COPILOT_MODEL=mock COPILOT_OFFLINE=true
copilot --allow-all-tools -p "$PROMPT"
