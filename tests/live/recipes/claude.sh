# shellcheck shell=sh
claude plugin validate "$REPOSITORY"
claude plugin validate "$REPOSITORY/examples/claude-plugin"
rh-guard install claude
export ANTHROPIC_BASE_URL="$MOCK_URL" ANTHROPIC_API_KEY=dummy CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
claude -p "$PROMPT" --output-format json --permission-mode manual --allowedTools Bash,Write,Edit,Read

# shellcheck source=tests/support/manual.sh
. "$REPOSITORY/tests/support/manual.sh"
as_written docs/jev.md 'claude mcp add'
claude mcp list | grep '^jev: .* Connected'
