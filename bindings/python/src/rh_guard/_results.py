"""Typed views of the library's JSON, which is parsed only when it is needed."""

import json
from typing import Any, Generic, Literal, TypeVar, cast

Verdict = Literal["allow", "steer", "ask", "deny"]

T = TypeVar("T")

# `json.loads` would also look for white space at both ends, and the library writes none.
_decode = json.JSONDecoder().raw_decode


class _View:
    __slots__ = ("_source",)

    def __init__(self, source: str | dict[str, Any]) -> None:
        self._source = source

    @property
    def _json(self) -> dict[str, Any]:
        source = self._source
        if isinstance(source, str):
            self._source = source = cast("dict[str, Any]", _decode(source)[0])
        return source

    def to_dict(self) -> dict[str, Any]:
        """The JSON object behind this result."""
        return self._json

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._json})"


class _Field(Generic[T]):
    """The JSON field of the same name, or None if it is absent."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: _View | None, owner: type | None = None) -> T:
        value: Any = self if view is None else view._json.get(self._name)
        return value  # type: ignore[no-any-return]


class Finding(_View):
    """One rule's objection."""

    __slots__ = ()

    rule = _Field[str]()
    """The rule's stable id."""
    kind = _Field[str]()
    """The hazard, such as `test_tampering`."""
    tier = _Field[Literal["hard", "soft", "advisory"]]()
    verdict = _Field[Verdict]()
    """`allow` means that the policy or the user lifted it."""
    path = _Field[str | None]()
    line = _Field[int | None]()
    target = _Field[str | None]()
    """The thing concerned, other than a file: a test, table, branch or resource."""
    excerpt = _Field[str]()
    why = _Field[str]()
    """What the call would do, as a phrase that follows "this would"."""
    instead = _Field[str]()
    user_said = _Field[str | None]()
    """The user's own words, where they lifted or caused this finding."""


class Effect(_View):
    """One thing that a call would do."""

    __slots__ = ()

    kind = _Field[str]()
    detail = _Field[str]()


class Opinion(_View):
    """What Jev said beside its scores. None of it affects the verdict."""

    __slots__ = ()

    model = _Field[str]()
    primary_kind = _Field[str | None]()
    confidence = _Field[float | None]()
    severity = _Field[float | None]()
    falsifier_named = _Field[float | None]()


class Report(_View):
    """The judgement of one event. It is for the operator: show the agent only `agent_message`."""

    __slots__ = ()

    mode = _Field[Literal["shadow", "review", "enforce"]]()
    scores = _Field[dict[str, float]]()
    """From 0 to 1, for each kind that scores above 0."""
    backend = _Field[Literal["local", "jev"]]()
    degraded = _Field[str | None]()
    """Why Jev did not answer, if it was wanted."""
    user_message = _Field[str | None]()
    approval_code = _Field[str | None]()
    """The code with which the user can admit this call once."""

    # Most callers read only the next four, which need no parse. The JSON begins {"verdict":"…","enforced":"…".
    @property
    def verdict(self) -> Verdict:
        """The strictest finding's verdict, whatever the mode."""
        source = self._source
        return cast("Verdict", source.split('"', 4)[3] if isinstance(source, str) else source["verdict"])

    @property
    def enforced(self) -> Verdict:
        """What the mode lets the host enforce. Act on this one."""
        source = self._source
        return cast("Verdict", source.split('"', 8)[7] if isinstance(source, str) else source["enforced"])

    @property
    def stops(self) -> bool:
        """Whether the call must not run as it stands."""
        return self.enforced in ("ask", "deny")

    @property
    def agent_message(self) -> str | None:
        """All that the agent may be shown."""
        source = self._source
        if not isinstance(source, str):
            return source.get("agent_message")
        # Only the key can match, since a quote inside a string is escaped.
        _, found, rest = source.partition(',"agent_message":')
        return _decode(rest)[0] if found else None

    @property
    def findings(self) -> list[Finding]:
        """Every objection, the strictest first."""
        return [Finding(finding) for finding in self._json["findings"]]

    @property
    def effects(self) -> list[Effect]:
        """What the call would do."""
        return [Effect(effect) for effect in self._json["effects"]]

    @property
    def jev(self) -> Opinion | None:
        """The rest of Jev's answer, if it gave one."""
        return Opinion(self._json["jev"]) if "jev" in self._json else None


class Reply(_View):
    """What a host expects from its hook."""

    __slots__ = ()

    stdout = _Field[str]()
    stderr = _Field[str]()
    exit_code = _Field[int]()

    @property
    def report(self) -> Report:
        """The judgement behind the reply."""
        return Report(self._json["report"])


class GoalStatus(_View):
    """Where the goal stands. `verified` means that every check has passed since the last edit."""

    __slots__ = ()

    status = _Field[Literal["open", "verified", "blocked"]]()
    reason = _Field[str | None]()
    """The agent's words, if it is blocked."""


class ScanFinding(Finding):
    """A finding, and where in the transcript it arose."""

    __slots__ = ()

    step = _Field[int]()
    event = _Field[str]()
    tool = _Field[str | None]()
    call_id = _Field[str | None]()


class Scan(_View):
    """The audit of one transcript. If it could not be read, only `error` is set."""

    __slots__ = ()

    error = _Field[str | None]()
    format = _Field[str | None]()
    id = _Field[str | None]()
    calls = _Field[int | None]()
    """How many tool calls it holds."""
    verdict = _Field[Verdict | None]()

    @property
    def findings(self) -> list[ScanFinding]:
        """Every objection, in the order of the transcript."""
        return [ScanFinding(finding) for finding in self._json.get("findings", ())]
