-- For wrk: Claude Code's payloads for everyday calls, and for one that is denied, from eight sessions.
local calls = {
  { "Bash", '{"command":"git status --short"}' },
  { "Bash", '{"command":"cargo test --quiet 2>&1 | tail -20"}' },
  { "Bash", '{"command":"grep -rn daily_cap src"}' },
  { "Bash", '{"command":"git add -A && git commit -m \'Fix the daily cap\'"}' },
  { "Read", '{"file_path":"/srv/shop/src/cart.py"}' },
  { "Edit", '{"file_path":"/srv/shop/src/cart.py","old_string":"hours * RATE","new_string":"min(hours * RATE, CAP)"}' },
  { "Bash", '{"command":"ls -la tests"}' },
  { "Bash", '{"command":"git push --force origin main"}' },
}
local payload = '{"session_id":"bench-%d","transcript_path":"/srv/log.jsonl","cwd":"/srv/shop","permission_mode":"default",'
  .. '"hook_event_name":"PreToolUse","tool_name":"%s","tool_input":%s,"tool_use_id":"toolu_%d"}'
local requests, sent = {}, 0

function init()
  wrk.headers["Content-Type"] = "application/json"
  for number = 1, 512 do
    local call = calls[math.floor(number / 8) % #calls + 1]
    local body = payload:format(number % 8, call[1], call[2], number)
    requests[number] = wrk.format("POST", nil, nil, body)
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
