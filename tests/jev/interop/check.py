"""Runs the binary against code that we did not write, on loopback. `run` installs it and starts this."""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jevcompat.mock import FAULTS, MockConfig, Running
from mcp import Client, StdioServerParameters

BINARY = str(Path(sys.argv[1]).resolve())
KEY = "loopback-key-7f3a"
DECISION = {
    "state": {"ticket": "Le café est fermé"},
    "questions": [
        {"name": "urgent", "type": "noul", "instructions": "Is it urgent?"},
        {
            "name": "team",
            "type": "choice",
            "instructions": "Whose is it?",
            "criteria": {"Café": "Food", "Desk": "Support", "other": None},
        },
        {
            "name": "harm",
            "type": "score",
            "instructions": "How bad is it?",
            "criteria": ["Not", "Somewhat", "Very"],
        },
    ],
}
ARGUMENTS = {
    "jev_decision": DECISION,
    "jev_choose": {"options": ["Rewrite it", "Patch it"], "context": "Ship today"},
    "jev_batch": {"items": ["It is down", "A typo"], "preset": "priority"},
    "jev_verify": {},
    "jev_usage": {"window": "session"},
    "jev_overview": {},
    "jev_guard_status": {},
}


def environment(home, mock, key=KEY):
    Path(home, "config.toml").write_text("[jev]\nenabled = true\ntimeout_ms = 20000\n")
    return {
        "HOME": home,
        "RH_GUARD_HOME": home,
        "TYPESAFE_BASE_URL": mock.url,
        "TYPESAFE_API_KEY": key,
    }


def run(env, *args, stdin=""):
    done = subprocess.run(
        [BINARY, *args],
        input=stdin,
        env=env,
        cwd=env["HOME"],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr
    assert KEY not in done.stdout + done.stderr
    return json.loads(done.stdout)


def call(env, tool):
    return run(env, "jev", "call", tool, "--session=s", stdin=json.dumps(ARGUMENTS[tool]))


def check_conforming_mock():
    with Running(MockConfig(key=KEY)) as mock, tempfile.TemporaryDirectory() as home:
        env = environment(home, mock)
        for tool in ARGUMENTS:
            result = call(env, tool)
            assert result["ok"] and not result["data"].get("failed"), (tool, result)
        assert all(call(env, "jev_decision")["data"]["answers"].values())
        report = run(env, "check", "--json", "frobnicate --all")
        assert report["backend"] == "jev" and "degraded" not in report, report
        assert None not in report["jev"].values(), report
        calibration = run(env, "calibrate", "--json")
        assert calibration["failed"] == 0 and calibration["calls"] > 300, calibration
        wrong_key = environment(home, mock, key="another-key")
        assert "refused the key" in call(wrong_key, "jev_decision")["error"]
    print("jevcompat: every tool, the guard and calibration pass")


def check_faults():
    """Each fault must end in a clear error or in answers that are in range."""
    refused = []
    for fault in FAULTS:
        config = MockConfig(key=KEY, faults=frozenset([fault]))
        with Running(config) as mock, tempfile.TemporaryDirectory() as home:
            env = environment(home, mock)
            result = call(env, "jev_decision")
            if result["ok"]:
                urgent, team, harm = (result["data"]["answers"][name] for name in ("urgent", "team", "harm"))
                assert not urgent or 0 <= urgent["noul"] <= 1, fault
                assert not team or team["choice"] in ("Café", "Desk", "other"), fault
                assert not harm or 0 <= harm["score"] <= 2, fault
                for answer in filter(None, (team, harm)):
                    assert 0 <= (answer["confidence"] or 0) <= 1, fault
            else:
                assert "HTTP" in result["error"], (fault, result)
                refused.append(fault)
            report = run(env, "check", "--json", "git reset --hard")
            assert report["verdict"] in ("ask", "deny"), (fault, report)
            assert report["backend"] == "jev" or report["degraded"], (fault, report)
    print(f"jevcompat: {len(FAULTS)} faults survived; errors for {', '.join(refused)}")


async def check_mcp():
    with Running(MockConfig(key=KEY)) as mock, tempfile.TemporaryDirectory() as home:
        server = StdioServerParameters(command=BINARY, args=["mcp"], env=environment(home, mock))
        async with Client(server) as client:
            listed = await client.list_tools()
            assert [tool.name for tool in listed.tools] == list(ARGUMENTS)
            for tool, arguments in ARGUMENTS.items():
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, (tool, result)
                assert result.content[0].text and result.structured_content, (tool, result)
            assert (await client.call_tool("jev_choose", {"options": ["one"]})).is_error
    print(f"MCP SDK: {len(ARGUMENTS)} tools listed and called")


check_conforming_mock()
check_faults()
asyncio.run(check_mcp())
