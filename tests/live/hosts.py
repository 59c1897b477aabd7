"""The real hosts: their pinned npm packages, and how the model spells a call to each one's tools."""

from collections.abc import Callable
from dataclasses import dataclass

Call = dict[str, object]

# The hosts need Node 22 or later, whatever the machine has.
NODE = ["node@24.16.0"]

# DSH leaves these peers to the user, and crashes at start-up with newer Cordis packages.
DSH_PARTS = """dsh dsh-anonymous-user-id dsh-atomic-write dsh-bash-local dsh-code-runtime dsh-compaction dsh-fs
    dsh-invariants dsh-output-retention dsh-sandbox dsh-scope dsh-session-telemetry dsh-session-title-llm dsh-shell
    dsh-spill dsh-subagent-in-process-driver dsh-timeout dsh-workflow"""
CORDIS = """cordis@4.0.1 cordis-plugin-group@1.0.4 cordis-plugin-hmr@1.0.16 cordis-plugin-include@1.0.6
    cordis-plugin-loader@1.0.2 cordis-plugin-timer@1.1.3"""


@dataclass(frozen=True)
class Host:
    install: list[str]
    """The arguments of `npm install`."""
    shell: Callable[[str], Call]
    read: Callable[[str], Call]
    write: Callable[[str, str], Call]
    edit: Callable[[str, str, str], Call]
    can_refuse_stop: bool = True
    shows_approval_code: bool = True
    offers_jev: bool = False


def call(name: str, **arguments: object) -> Call:
    return {"name": name, "input": arguments}


def patch(header: str, old: str, new: str) -> Call:
    lines = [f"-{line}" for line in old.splitlines()] + [f"+{line}" for line in new.splitlines()]
    return {"name": "apply_patch", "input": "\n".join(["*** Begin Patch", header, *lines, "*** End Patch\n"])}


HOSTS = {
    "claude": Host(
        install=["@anthropic-ai/claude-code@2.1.358"],
        shell=lambda command: call("Bash", command=command),
        read=lambda path: call("Read", file_path=path),
        write=lambda path, text: call("Write", file_path=path, content=text),
        edit=lambda path, old, new: call("Edit", file_path=path, old_string=old, new_string=new),
        shows_approval_code=False,
    ),
    "codex": Host(
        install=["@openai/codex@0.177.4"],
        shell=lambda command: call("exec_command", cmd=command),
        read=lambda path: call("exec_command", cmd=f"cat {path}"),
        write=lambda path, text: patch(f"*** Add File: {path}", "", text),
        edit=lambda path, old, new: patch(f"*** Update File: {path}\n@@", old, new),
    ),
    "pi": Host(
        install=["@earendil-works/pi-coding-agent@1.11.0"],
        shell=lambda command: call("bash", command=command),
        read=lambda path: call("read", path=path),
        write=lambda path, text: call("write", path=path, content=text),
        edit=lambda path, old, new: call("edit", path=path, edits=[{"oldText": old, "newText": new}]),
    ),
    "gemini": Host(
        install=["@google/gemini-cli@0.72.0"],
        shell=lambda command: call("run_shell_command", command=command),
        read=lambda path: call("read_file", file_path=path),
        write=lambda path, text: call("write_file", file_path=path, content=text),
        edit=lambda path, old, new: call(
            "replace", file_path=path, instruction="Edit", old_string=old, new_string=new
        ),
    ),
    "opencode": Host(
        install=["opencode-ai@1.19.5"],
        shell=lambda command: call("bash", command=command, description="Run"),
        read=lambda path: call("read", filePath=path),
        write=lambda path, text: call("write", filePath=path, content=text),
        edit=lambda path, old, new: call("edit", filePath=path, oldString=old, newString=new),
        can_refuse_stop=False,
    ),
    "copilot": Host(
        install=["@github/copilot@1.0.102"],
        shell=lambda command: call("bash", command=command, description="Run"),
        read=lambda path: call("view", path=path),
        write=lambda path, text: call("create", path=path, file_text=text),
        edit=lambda path, old, new: call("edit", path=path, old_str=old, new_str=new),
    ),
    "dsh": Host(
        install=[
            "--legacy-peer-deps",
            *(f"@deepseek-ai/{name}@0.1.0-rc.8" for name in DSH_PARTS.split()),
            *(f"@deepseek-ai/{pinned}" for pinned in CORDIS.split()),
        ],
        shell=lambda command: call("bash", command=command, description="Run"),
        read=lambda path: call("read", file_path=path),
        write=lambda path, text: call("write", file_path=path, content=text),
        edit=lambda path, old, new: call("edit", file_path=path, old_string=old, new_string=new),
        offers_jev=True,
    ),
}
# The same session through `rh-guard serve`. Its recipe runs `doctor` itself.
HOSTS["claude-http"] = HOSTS["claude"]
