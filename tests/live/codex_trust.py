"""Does in a scratch home what a person does in Codex's /hooks: trusts each hook by the hash that Codex reports."""

import json
import subprocess
from pathlib import Path
from typing import Any


def listed_hooks() -> list[dict[str, Any]]:
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "live-test", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(Path.cwd())]}},
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen(["codex", "app-server"], stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdin and server.stdout
        print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
        reply = next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)
    return [hook for directory in reply["result"]["data"] for hook in directory["hooks"]]


if __name__ == "__main__":
    hooks = listed_hooks()
    with (Path.home() / ".codex/config.toml").open("a") as config:
        for hook in hooks:
            config.write(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n')
