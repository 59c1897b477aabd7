-- For wrk: Claude Code's payloads for everyday calls, and for one that is denied.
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
local payload = '{"session_id":"bench","transcript_path":"/srv/log.jsonl","cwd":"/srv/shop","permission_mode":"default",'
  .. '"hook_event_name":"PreToolUse","tool_name":"%s","tool_input":%s,"tool_use_id":"toolu_%d"}'
local requests, sent = {}, 0

function init()
  wrk.headers["Content-Type"] = "application/json"
  for index, call in ipairs(calls) do
    requests[index] = wrk.format("POST", nil, nil, payload:format(call[1], call[2], index))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
