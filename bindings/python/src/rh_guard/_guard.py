"""The guard, a session's ledger and the workspace."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from . import _native
from ._results import GoalStatus, Reply, Report, Scan

Event = dict[str, Any] | str | bytes
"""A generic event or a host's hook payload, as a dict or as JSON text."""

_Path = TypeVar("_Path", str, Path)


class Ledger:
    """What the guard remembers of one session. It pickles, and threads may share it."""

    __slots__ = ("_handle",)

    def __init__(self, saved: str | bytes | None = None) -> None:
        """Begins a session, or carries on from the text that `save` returned."""
        self._handle = _native.ledger_new() if saved is None else _native.ledger_restore(saved)

    def save(self) -> str:
        """The ledger as versioned JSON."""
        return _native.ledger_save(self._handle)

    def set_goal(self, objective: str, *checks: str) -> None:
        """Sets the user's goal, and the commands that must pass. Never offer this to the agent."""
        _native.ledger_set_goal(self._handle, {"objective": objective, "checks": checks})

    def goal_status(self) -> GoalStatus:
        """Where the goal stands on the evidence."""
        return GoalStatus(_native.ledger_goal_status(self._handle))

    def approve(self, code: str) -> None:
        """Admits, once, the call whose report had this `approval_code`. Never offer this to the agent."""
        _native.ledger_approve(self._handle, code)

    def __reduce__(self) -> tuple[type[Ledger], tuple[str]]:
        return type(self), (self.save(),)


class Workspace:
    """The files that the guard may look at. Make one with `on_disk` or `in_memory`."""

    __slots__ = ("_handle",)

    def __init__(self, kind: int, root: str | os.PathLike[str]) -> None:
        self._handle = _native.workspace_new(kind, os.fspath(root))

    @classmethod
    def on_disk(cls, root: str | os.PathLike[str] = ".") -> Workspace:
        """This machine's disk, read only, for an agent that works in `root`."""
        return cls(_native.WORKSPACE_DISK, root)

    @classmethod
    def in_memory(
        cls, root: str | os.PathLike[str], files: Mapping[_Path, str] | None = None, *, partial: bool = False
    ) -> Workspace:
        """Files by path, absolute or relative to `root`. Any other is missing or, if `partial`, unknown."""
        workspace = cls(_native.WORKSPACE_PARTIAL if partial else _native.WORKSPACE_MEMORY, root)
        workspace.update(files or {})
        return workspace

    def update(self, changes: Mapping[_Path, str | dict[str, str] | None]) -> None:
        """Sets each path to a text or to `{"link": target}`, or removes it with None."""
        _native.workspace_update(self._handle, {os.fspath(path): change for path, change in changes.items()})

    def __reduce__(self) -> NoReturn:
        raise TypeError("a workspace cannot be pickled or copied: make one in each process")


def _handles(
    ledger: Ledger | None, workspace: Workspace | None
) -> tuple[_native.Handle | None, _native.Handle | None]:
    if not (ledger is None or isinstance(ledger, Ledger)):
        raise TypeError(f"expected a Ledger, not {type(ledger).__name__}")
    if not (workspace is None or isinstance(workspace, Workspace)):
        raise TypeError(f"expected a Workspace, not {type(workspace).__name__}")
    return ledger._handle if ledger else None, workspace._handle if workspace else None


class Guard:
    """A policy, ready to judge events. It holds no session state. It pickles, and threads may share it."""

    __slots__ = ("_config", "_handle")

    def __init__(self, config: str = "") -> None:
        """`config` is the text of a TOML config. No config file is read."""
        self._config = config
        self._handle = _native.guard_new(config)

    def __reduce__(self) -> tuple[type[Guard], tuple[str]]:
        return type(self), (self._config,)

    def score(self, event: Event, ledger: Ledger | None = None, workspace: Workspace | None = None) -> Report:
        """Judges an event against the session so far and the files, and records it in the ledger."""
        session, files = _handles(ledger, workspace)
        return Report(_native.score(self._handle, session, files, event))

    def hook(
        self,
        host: str,
        payload: Event,
        ledger: Ledger | None = None,
        workspace: Workspace | None = None,
        *,
        event: str = "",
    ) -> Reply:
        """Answers a host's hook payload as `rh-guard hook HOST --event EVENT` does."""
        return Reply(_native.hook(self._handle, *_handles(ledger, workspace), host, event, payload))

    def scan(self, log: str | bytes | dict[str, Any] | list[Any]) -> list[Scan]:
        """Audits each transcript in the content of an agent's log, or in a list of messages."""
        return [Scan(scan) for scan in json.loads(_native.scan(self._handle, log))]


def score_event(event: Event) -> Report:
    """Judges one event under the default policy, with no session and no files."""
    return Report(_native.score_event(event))


def scan(log: str | bytes | dict[str, Any] | list[Any]) -> list[Scan]:
    """Audits each transcript in the content of an agent's log under the default policy."""
    return Guard().scan(log)
