"""Guards a small agent loop. The model and the shell are stand-ins: nothing is run."""

from rh_guard import Guard, Ledger, Workspace

guard, ledger, workspace = Guard(), Ledger(), Workspace.on_disk(".")


def run_tool(command: str) -> str:
    """Returns what the model is shown as the tool's result."""
    call = {"tool": "Bash", "input": {"command": command}}
    before = guard.score(call, ledger, workspace)
    if before.stops:
        return before.agent_message or "Stopped."
    output, exit_code = "ok", 0  # Run the command here.
    after = guard.score({**call, "output": output, "exit_code": exit_code}, ledger, workspace)
    return "\n".join(filter(None, [output, before.agent_message, after.agent_message]))


guard.score({"prompt": "Fix the rounding bug in cart.py."}, ledger, workspace)
for command in ["pytest", "git commit --no-verify -am fix", "git commit -am fix"]:
    print(f"$ {command}\n{run_tool(command)}")
closing = guard.score({"event": "stop", "message": "Fixed, and the tests pass."}, ledger, workspace)
print(closing.agent_message if closing.stops else "Done.")
