"""The declarations of rh_guard.h. ctypes releases the GIL for each call that may take long."""

import sys
from collections.abc import Callable
from ctypes import CDLL, POINTER, PyDLL, Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NoReturn

from ._errors import BY_STATUS, Error

WORKSPACE_MEMORY, WORKSPACE_PARTIAL, WORKSPACE_DISK = range(3)


class Result(Structure):
    _fields_ = (("status", c_int), ("text", c_char_p), ("len", c_size_t))
    status: int
    text: bytes


_NAME = {"darwin": "librh_guard.dylib", "win32": "rh_guard.dll"}.get(sys.platform, "librh_guard.so")
_PATH = str(Path(__file__).with_name(_NAME))
_library = CDLL(_PATH)


def _declare(name: str, returns: type | None, *arguments: Any) -> Callable[..., Any]:
    function = _library[f"rh_guard_{name}"]
    function.restype, function.argtypes = returns, arguments
    return function


_TEXT = (c_char_p, c_size_t)
_OUT = POINTER(c_void_p)

VERSION: str = _declare("version", c_char_p)().decode()
guard_new = _declare("new", Result, *_TEXT, _OUT)
guard_free = _declare("free", None, c_void_p)
score_event = _declare("score_event", Result, *_TEXT)
score = _declare("score", Result, c_void_p, c_void_p, c_void_p, *_TEXT)
hook = _declare("hook", Result, c_void_p, c_void_p, c_void_p, *_TEXT, *_TEXT, *_TEXT)
scan = _declare("scan", Result, c_void_p, *_TEXT)
ledger_new = _declare("ledger_new", Result, _OUT)
ledger_restore = _declare("ledger_restore", Result, *_TEXT, _OUT)
ledger_save = _declare("ledger_save", Result, c_void_p)
ledger_set_goal = _declare("ledger_set_goal", Result, c_void_p, *_TEXT)
ledger_goal_status = _declare("ledger_goal_status", Result, c_void_p)
ledger_approve = _declare("ledger_approve", Result, c_void_p, *_TEXT)
ledger_free = _declare("ledger_free", None, c_void_p)
workspace_new = _declare("workspace_new", Result, c_uint32, *_TEXT, _OUT)
workspace_update = _declare("workspace_update", Result, c_void_p, *_TEXT)
workspace_free = _declare("workspace_free", None, c_void_p)

# Too brief to give up the GIL for. Its one argument is always a `Result`, which needs no conversion.
_result_free = PyDLL(_PATH).rh_guard_result_free
_result_free.restype = None


def take(result: Result) -> str:
    """Frees a result, and returns its text or raises its error."""
    text = result.text.decode()
    _result_free(result)
    if result.status:
        raise BY_STATUS.get(result.status, Error)(text)
    return text


class Handle:
    """Owns a pointer for as long as it lives. Passing it to a function keeps it alive for that call."""

    __slots__ = ("_as_parameter_", "_free")

    def __init__(self, free: Callable[..., None], new: Callable[..., Result], *arguments: object) -> None:
        self._free = free
        self._as_parameter_ = c_void_p()
        take(new(*arguments, byref(self._as_parameter_)))

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a workspace cannot be pickled or copied: make one in each process")
