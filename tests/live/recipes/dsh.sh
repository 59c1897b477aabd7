# shellcheck shell=sh
mkdir -p ~/.config/rh-guard
printf '[jev]\nguidance = true\n' > ~/.config/rh-guard/config.toml
rh-guard install dsh
export DEEPSEEK_BASE_URL="$MOCK_URL" DEEPSEEK_API_KEY=dummy
dsh --profile headless "$PROMPT"
