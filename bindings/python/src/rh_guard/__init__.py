"""Judges what a coding agent's tool call would do.

>>> import rh_guard
>>> rh_guard.score_event({"tool": "Bash", "input": {"command": "git push --force origin main"}}).verdict
'deny'
"""

from ._errors import ArgumentError, ConfigError, Error, InternalError, LimitError, PayloadError
from ._guard import Event, Guard, Ledger, Workspace, scan, score_event
from ._native import VERSION as __version__
from ._results import Effect, Finding, GoalStatus, Opinion, Reply, Report, Scan, ScanFinding, Verdict

__all__ = [
    "ArgumentError",
    "ConfigError",
    "Effect",
    "Error",
    "Event",
    "Finding",
    "GoalStatus",
    "Guard",
    "InternalError",
    "Ledger",
    "LimitError",
    "Opinion",
    "PayloadError",
    "Reply",
    "Report",
    "Scan",
    "ScanFinding",
    "Verdict",
    "Workspace",
    "__version__",
    "scan",
    "score_event",
]
